// Command wasmbuild builds every wasm that the binary embeds into a folder: engine.wasm.gz for rooms, beside
// the script that Go's runtime needs there, game.wasm.gz for exported games with its licences, and a digest of their source.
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
	"slices"

	"tickloom"
	"tickloom/internal/dev/notices"
)

// An engine is one program, and how it is built.
type engine struct{ file, pkg, system, mode string }

var engines = []engine{
	{"engine.wasm.gz", "tickloom/cmd/wasm", "js", "exe"},
	{"game.wasm.gz", "tickloom/cmd/gamewasm", "wasip1", "c-shared"},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: wasmbuild FOLDER")
	}
	if err := buildAll(os.Args[1]); err != nil {
		log.Fatal("wasmbuild: ", err)
	}
}

func buildAll(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, e := range engines {
		if err := e.build(folder); err != nil {
			return err
		}
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	runtime, err := os.ReadFile(filepath.Join(string(bytes.TrimSpace(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	own, err := os.ReadFile(filepath.Join("..", "LICENSE"))
	if err != nil {
		return err
	}
	linked, err := notices.Of("tickloom/cmd/gamewasm", "GOOS=wasip1", "GOARCH=wasm")
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "licences.txt"), slices.Concat(own, []byte("\n"), linked), 0o644),
		os.WriteFile(filepath.Join(folder, "wasm_exec.js"), runtime, 0o644),
		os.WriteFile(filepath.Join(folder, "source.txt"), []byte(tickloom.EngineDigest()), 0o644),
	)
}

func (e engine) build(folder string) error {
	scratch, err := os.MkdirTemp("", "wasmbuild")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "engine.wasm")
	// With no path or commit in it, the same source gives the same file, and so the same engine version.
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-buildmode="+e.mode, "-ldflags=-s -w", "-o", built, e.pkg)
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS="+e.system, "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	wasm, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // which is a level
	_, err = packer.Write(wasm)
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, e.file), packed.Bytes(), 0o644)
}
