#!/bin/sh
# Installs Debian's nginx, if it can, for the test of streams behind a proxy. Without nginx that test skips.
set -eu

if ! command -v nginx >/dev/null && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
	apt-get update
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends nginx-light
fi
