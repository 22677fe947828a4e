// Command sdkbuild packs the engine as a library: for npm, for C, for Unity and for NuGet.
// `make sdk` runs it from the repository's root, once the wasm engine has been built.
//
//	sdkbuild FOLDER [SYSTEM=COMPILER...]
//
// The C library is built for this machine, and for each further system, such as windows/amd64=x86_64-w64-mingw32-gcc.
package main

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// A library is the C library for one system.
type library struct {
	system
	goos, goarch string
	content      []byte
}

// A system is what the packages call an operating system, and the library there.
type system struct{ file, nuget, unityEditor, unityPlayer string }

var systems = map[string]system{
	"linux":   {"libtickloom.so", "linux", "Linux", "Linux64"},
	"darwin":  {"libtickloom.dylib", "osx", "OSX", "OSXUniversal"},
	"windows": {"tickloom.dll", "win", "Windows", "Win64"},
}

var processors = map[string]struct{ nuget, unity string }{"amd64": {"x64", "x86_64"}, "arm64": {"arm64", "ARM64"}}

func main() {
	log.SetFlags(0)
	log.SetPrefix("sdkbuild: ")
	if len(os.Args) < 2 {
		log.Fatal("usage: sdkbuild FOLDER [SYSTEM=COMPILER...]")
	}
	folder := os.Args[1]
	check(os.MkdirAll(folder, 0o755))
	libraries := []library{compile(runtime.GOOS+"/"+runtime.GOARCH, os.Getenv("CC"))}
	for _, further := range os.Args[2:] {
		target, compiler, _ := strings.Cut(further, "=")
		libraries = append(libraries, compile(target, compiler))
	}
	version := versionOf(libraries[0])
	write := func(name string, content []byte) {
		check(os.WriteFile(filepath.Join(folder, name), content, 0o644))
		fmt.Println(filepath.Join(folder, name))
	}
	write("tickloom-"+version+".tgz", npmPackage(version).tar("package"))
	for _, l := range libraries {
		name := fmt.Sprintf("libtickloom-%s-%s-%s", version, l.goos, l.goarch)
		write(name+".tar.gz", cPackage(l).tar(name))
	}
	write("com.tickloom.engine-"+version+".tgz", unityPackage(version, libraries).tar("package"))
	write("Tickloom."+version+".nupkg", nugetPackage(version, libraries).zip())
}

func compile(target, compiler string) library {
	var l library
	l.goos, l.goarch, _ = strings.Cut(target, "/")
	if l.system = systems[l.goos]; l.file == "" || processors[l.goarch].nuget == "" {
		log.Fatalf("the library is for linux, darwin or windows, on amd64 or arm64, and not for %s", target)
	}
	link := "-s -w"
	if l.goos == "darwin" {
		link += " -extldflags=-Wl,-install_name,@rpath/" + l.file
	}
	l.content = produce(l.file, func(scratch string) *exec.Cmd {
		build := exec.Command("go", "build", "-trimpath", "-buildmode=c-shared", "-ldflags="+link, "-o", filepath.Join(scratch, l.file), "./cmd/libtickloom")
		build.Env = append(os.Environ(), "GOOS="+l.goos, "GOARCH="+l.goarch, "CGO_ENABLED=1", "CC="+compiler)
		return build
	})
	return l
}

// versionOf is what the Go tool stamped from the repository's tag or commit, as every package manager takes it.
func versionOf(l library) string {
	stamp, tagged := strings.CutPrefix(must(buildinfo.Read(bytes.NewReader(l.content))).Main.Version, "v")
	if !tagged {
		return "0.0.0-devel"
	}
	return strings.ReplaceAll(stamp, "+", "-")
}

// produce runs a program that writes a file into a scratch folder, and gives that file.
func produce(name string, program func(scratch string) *exec.Cmd) []byte {
	scratch := must(os.MkdirTemp("", "sdkbuild"))
	command := program(scratch)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	failure := command.Run()
	content, err := os.ReadFile(filepath.Join(scratch, name))
	check(os.RemoveAll(scratch))
	check(failure)
	return must(content, err)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
