package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"tickloom/internal/dev/notices"
)

func read(name string) []byte { return must(os.ReadFile(name)) }

func stamped(name, version string) []byte {
	return bytes.Replace(read(name), []byte("VERSION"), []byte(version), 1)
}

func npmPackage(version string) files {
	f := paperwork()
	f["package.json"] = stamped("sdk/npm/package.json", version)
	f["tickloom.wasm"] = must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(read("static/engine/game.wasm.gz"))))))
	for _, entry := range []string{"browser.js", "node.js"} {
		bundled := api.Build(api.BuildOptions{
			EntryPoints: []string{"sdk/npm/" + entry}, Bundle: true, Format: api.FormatESModule, External: []string{"node:*"}, LogLevel: api.LogLevelWarning,
		})
		if len(bundled.Errors) > 0 {
			log.Fatal(entry, " cannot be bundled")
		}
		f[entry] = bundled.OutputFiles[0].Contents
	}
	f["types/sdk/tickloom.d.ts"] = read("static/js/sdk/tickloom.d.ts")
	f["types/run/frame.d.ts"] = produce("frame.d.ts", func(scratch string) *exec.Cmd {
		return exec.Command("node", "node_modules/typescript/bin/tsc",
			"--ignoreConfig", "--allowJs", "--declaration", "--emitDeclarationOnly", "--outDir", scratch, "static/js/run/frame.js")
	})
	return f
}

func cPackage(l library) files {
	f := paperwork()
	f["tickloom.h"], f[l.file] = read("cmd/libtickloom/tickloom.h"), l.content
	return f
}

// nugetPackage holds the C# as source, so that packing it needs no compiler.
func nugetPackage(version string, libraries []library) files {
	f := paperwork()
	f["Tickloom.nuspec"] = stamped("sdk/Tickloom.nuspec", version)
	for _, name := range must(filepath.Glob("sdk/unity/Runtime/*.cs")) {
		if source := read(name); !bytes.Contains(source, []byte("using UnityEngine;")) {
			// It is compiled with the game's settings. Mono's compiler does not know this line, so the source lacks it.
			f["contentFiles/cs/any/Tickloom/"+filepath.Base(name)] = append([]byte("#nullable disable\n"), source...)
		}
	}
	for _, l := range libraries {
		f[fmt.Sprintf("runtimes/%s-%s/native/%s", l.nuget, processors[l.goarch].nuget, l.file)] = l.content
	}
	return f
}

// pluginSettings has Unity load a library on its own system alone.
const pluginSettings = `PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: %[1]s
        DefaultValueInitialized: true
        OS: %[2]s
  - first:
      Standalone: %[3]s
    second:
      enabled: 1
      settings:
        CPU: %[1]s
`

func unityPackage(version string, libraries []library) files {
	f, settings := paperwork(), map[string]string{}
	check(fs.WalkDir(os.DirFS("sdk/unity"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name] = read("sdk/unity/" + name)
		}
		return err
	}))
	f["package.json"], f["Samples~/Shop/starter.json"] = stamped("sdk/unity/package.json", version), read("examples/starter.json")
	for _, l := range libraries {
		name := fmt.Sprintf("Runtime/Plugins/%s-%s/%s", l.goos, l.goarch, l.file)
		f[name], settings[name] = l.content, fmt.Sprintf(pluginSettings, processors[l.goarch].unity, l.unityEditor, l.unityPlayer)
	}
	// Unity ignores whatever in a packed package has no .meta file. Scenes refer to a script by its guid, so that must never change.
	for _, name := range slices.Collect(maps.Keys(f)) {
		for rest := settings[name]; name != "." && !strings.HasPrefix(name, "Samples~"); name, rest = path.Dir(name), "folderAsset: yes\n" {
			guid := sha256.Sum256([]byte("com.tickloom.engine/" + name))
			f[name+".meta"] = fmt.Appendf(nil, "fileFormatVersion: 2\nguid: %x\n%s", guid[:16], rest)
		}
	}
	return f
}

// paperwork is what every package holds: a first page, the licence, and the licences of what is linked in.
func paperwork() files {
	return files{"README.md": read("sdk/README.md"), "LICENSE.md": read("LICENSE"), "NOTICES.md": must(notices.Of("./cmd/libtickloom"))}
}
