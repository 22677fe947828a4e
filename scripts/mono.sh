#!/bin/sh
# Installs Debian's Mono and its compiler, if it can, for the tests of the C# package.
set -eu

if command -v mono >/dev/null && command -v mcs >/dev/null; then
	:
elif [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
	apt-get update
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends mono-mcs mono-runtime
else
	echo 'The tests of the C# package need Mono. On Debian or Ubuntu: sudo apt-get install mono-mcs mono-runtime' >&2
	exit 1
fi
