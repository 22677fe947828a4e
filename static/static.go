// Package static holds the files that the browser loads: style sheets, ES
// modules, and the libraries that `make vendor` copies into vendor/.
//
// `go generate` adds the wasm engine in engine/, which is never committed. Only rooms need it.
package static

//go:generate go run ../internal/dev/wasmbuild ../cmd/wasm engine

import "embed"

// Files holds every folder beside this file, under its own name.
//
//go:embed */*
var Files embed.FS
