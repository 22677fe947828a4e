#!/usr/bin/env bash
# Runs the tests whose names end in Everywhere as 386, arm64 and wasm programs.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" != linux/amd64 ]; then
  echo 'Running 386 and arm64 programs needs Linux on amd64, so only wasm is compared here.' >&2
  targets=(js/wasm)
else
  targets=(linux/386 linux/arm64 js/wasm)
  if ! command -v qemu-aarch64-static >/dev/null; then
    if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
      echo 'The arm64 tests need qemu-aarch64-static. On Debian or Ubuntu: sudo apt-get install qemu-user-static' >&2
      exit 1
    fi
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends qemu-user-static
  fi
fi

for target in "${targets[@]}"; do
  case $target in
  */arm64) runner=qemu-aarch64-static ;;
  */wasm) runner="$(go env GOROOT)/lib/wasm/go_js_wasm_exec" ;;
  *) runner=env ;;
  esac
  echo "$target"
  GOOS=${target%/*} GOARCH=${target#*/} go test -vet=off -exec "$runner" -run 'Everywhere$' ./sim/... ./internal/run/replay
done
