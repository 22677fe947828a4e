#!/bin/sh
# Prints the path of the dotnet that the C# package is tested under, installing conda-forge's if it can.
set -eu

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tickloom/dotnet
if [ -n "${DOTNET:-}" ]; then
	echo "$DOTNET"
elif command -v dotnet; then
	:
elif [ -e "$prefix/installed" ]; then
	echo "$prefix/lib/dotnet/dotnet"
elif command -v micromamba >/dev/null; then
	rm -rf "$prefix"
	micromamba create -qy -p "$prefix" --override-channels -c conda-forge 'dotnet-sdk=10' >&2
	touch "$prefix/installed"
	echo "$prefix/lib/dotnet/dotnet"
else
	echo 'The tests of the C# package need the .NET SDK. Install it, or install micromamba to have it fetched, or set DOTNET to its path.' >&2
	exit 1
fi
