package main

import (
	"compress/gzip"
	"debug/buildinfo"
	"debug/elf"
	"flag"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

var release = flag.String("release", "", "an unpacked archive, whose binary the tests of real processes run")

func program() string {
	if *release == "" {
		return "tickloom"
	}
	return filepath.Join(*release, "tickloom"+map[string]string{"windows": ".exe"}[runtime.GOOS])
}

func TestAReleaseStandsAlone(t *testing.T) {
	if *release == "" {
		t.Skip("make dist runs this")
	}
	if runtime.GOOS == "linux" {
		binary, err := elf.Open(program())
		check(t, err)
		defer binary.Close()
		if libraries, err := binary.ImportedLibraries(); err != nil || len(libraries) > 0 || binary.Section(".interp") != nil {
			t.Errorf("the binary needs a loader or the libraries %v (%v)", libraries, err)
		}
	}

	built, err := buildinfo.ReadFile(program())
	check(t, err)
	wantExit(t, 0, "tickloom "+built.Main.Version+" ", "version")
	if _, err := os.Stat("../../.git/HEAD"); err == nil && !strings.HasPrefix(built.Main.Version, "v") {
		t.Errorf("the version is %s, and not the repository's tag or commit", built.Main.Version)
	}
	var bundled []string
	for _, module := range built.Deps {
		bundled = append(bundled, "go/"+module.Path)
	}
	libraries, err := os.ReadDir("../../static/vendor")
	check(t, err)
	for _, library := range libraries {
		bundled = append(bundled, "browser/"+library.Name())
	}
	for _, name := range bundled {
		if files, _ := os.ReadDir(filepath.Join(*release, "licences", name)); len(files) == 0 {
			t.Errorf("%s has no licence", name)
		}
	}

	example := filepath.Join(*release, "examples", "skirmish.json")
	wantExit(t, 0, "stopped at tick 60", "run", example, "--ticks", "60")
	file, err := os.ReadFile(example)
	check(t, err)
	p := startServer(t, filepath.Join(t.TempDir(), "live.db"))
	room := p.create("POST /api/projects/"+p.create("POST /api/projects", string(file))+"/runs", `{"room": {}}`)
	p.want("Skirmish", "GET /rooms/"+room, "")
	p.want("globalThis.Go", "GET /static/engine/wasm_exec.js", "")
	unpacker, err := gzip.NewReader(strings.NewReader(p.want("", "GET /static/engine/engine.wasm.gz", "")))
	check(t, err)
	if engine, err := io.ReadAll(unpacker); err != nil || !strings.HasPrefix(string(engine), "\x00asm") {
		t.Errorf("the engine begins %.8q (%v)", engine, err)
	}
}
