#!/usr/bin/env bash
# Builds the archive for this system into dist/, and tests what comes out of it. The wasm engine must have been built.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stage=$scratch/stage
program=$stage/tickloom$(go env GOEXE)

# The tags leave out all that makes the C library load further libraries at run time.
tags=netgo,osusergo,sqlite_omit_load_extension
link='-s -w'
if [ "$(go env GOOS)" = linux ]; then
  link+=' -linkmode=external -extldflags=-static'
fi
CGO_ENABLED=1 go build -buildvcs=auto -trimpath -tags "$tags" -ldflags "$link" -o "$program" ./cmd/tickloom

mkdir -p "$stage/examples" "$stage/licences"
cp -R README.md CHANGELOG.md LICENSE docs "$stage"
cp examples/*.json "$stage/examples"
cp scripts/dist/NOTICE scripts/dist/LGPL-2.1 "$stage/licences"

# licences FROM TO
licences() {
  mkdir -p "$stage/licences/$2"
  find "$1" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name PATENTS \) \
    -exec install -m 644 {} "$stage/licences/$2" \;
}
go list -deps -tags "$tags" -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/tickloom | sort -u |
  while read -r module folder; do licences "$folder" "go/$module"; done
for folder in static/vendor/*; do
  licences "$folder" "browser/${folder##*/}"
done

name=$("$program" version | awk '{ gsub(/[()]/, ""); sub("/", "-", $4); print $1 "-" $2 "-" $4 }')
mv "$stage" "$scratch/$name"
go run ./internal/dev/archive "$scratch/$name" >"$scratch/$name.tar.gz"

mkdir "$scratch/unpacked"
tar -xzf "$scratch/$name.tar.gz" -C "$scratch/unpacked"
go test ./cmd/tickloom -count=1 -release "$scratch/unpacked/$name"

mkdir -p dist
mv "$scratch/$name.tar.gz" dist
echo "dist/$name.tar.gz"
