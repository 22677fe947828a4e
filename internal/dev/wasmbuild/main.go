// Command wasmbuild builds a package for the browser, as engine.wasm.gz in a
// folder, beside the script that Go's runtime needs there and a digest of the source.
// `go generate ./static` runs it.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"tickloom"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: wasmbuild PACKAGE FOLDER")
	}
	if err := build(os.Args[1], os.Args[2]); err != nil {
		log.Fatal("wasmbuild: ", err)
	}
}

func build(pkg, folder string) error {
	scratch, err := os.MkdirTemp("", "wasmbuild")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "engine.wasm")
	// With no path or commit in it, the same source gives the same file, and so the same engine version.
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", built, pkg)
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	engine, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	runtime, err := os.ReadFile(filepath.Join(string(bytes.TrimSpace(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(engine)
	if err := errors.Join(err, packer.Close(), os.MkdirAll(folder, 0o755)); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "wasm_exec.js"), runtime, 0o644),
		os.WriteFile(filepath.Join(folder, "engine.wasm.gz"), packed.Bytes(), 0o644),
		os.WriteFile(filepath.Join(folder, "source.txt"), []byte(tickloom.EngineDigest()), 0o644),
	)
}
