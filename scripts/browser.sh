#!/bin/sh
# Prints the path of the chromium or the firefox that the browser tests drive, installing Debian's if it can.
set -eu

case $1 in
chromium) chosen=${CHROMIUM:-} variable=CHROMIUM package=chromium names="chromium chromium-browser google-chrome" ;;
firefox) chosen=${FIREFOX:-} variable=FIREFOX package=firefox-esr names="firefox-esr firefox" ;;
esac

find_browser() {
	for name in $names; do
		command -v "$name" && return
	done
	return 1
}

if [ -n "$chosen" ]; then
	echo "$chosen"
elif find_browser; then
	:
elif [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
	apt-get update >&2
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$package" fonts-dejavu-core >&2
	find_browser
else
	echo "The browser tests need $1. Install it (sudo apt-get install $package), or set $variable to its path." >&2
	exit 1
fi
