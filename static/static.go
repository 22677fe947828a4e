// Package static holds the files that the browser loads: style sheets, ES
// modules, and the libraries that `make vendor` copies into vendor/.
//
// `go generate` adds the wasm engines in engine/, which is never committed. Only rooms and exported games need them.
package static

//go:generate go run ../internal/dev/wasmbuild engine

import "embed"

// Files holds every folder beside this file, under its own name.
//
//go:embed */*
var Files embed.FS
