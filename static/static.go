// Package static holds the files that the browser loads: style sheets, ES
// modules, and the libraries that `make vendor` copies into vendor/.
package static

import "embed"

// Files holds every folder beside this file, under its own name.
//
//go:embed */*
var Files embed.FS
