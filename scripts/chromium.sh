#!/bin/sh
# Prints the path of the Chromium that the browser tests drive, installing Debian's if it can.
set -eu

find_browser() {
	for name in chromium chromium-browser google-chrome; do
		command -v "$name" && return
	done
	return 1
}

if [ -n "${CHROMIUM:-}" ]; then
	echo "$CHROMIUM"
elif find_browser; then
	:
elif [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
	apt-get update >&2
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium fonts-dejavu-core >&2
	find_browser
else
	echo "The browser tests need Chromium. Install it (sudo apt-get install chromium), or set CHROMIUM to its path." >&2
	exit 1
fi
