package room

import (
	"fmt"
	"io/fs"

	"github.com/zeebo/xxh3"

	"tickloom"
	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/static"
)

var errNoEngine = failure.New(failure.Refused, "this build of Tickloom has no wasm engine made from its own code, which rooms need: "+
	"build it with `make install`, or run `go generate ./static` before `go build`")

// An Engine names the very wasm engine that a server gives to browsers, and is "" if it has none.
type Engine string

// BuiltIn gives this binary's engine.
func BuiltIn() Engine { return engineIn(static.Files) }

// engineIn takes an engine that was built from other code for none, since browsers would fall out of step with the server.
func engineIn(files fs.FS) Engine {
	engine, err := fs.ReadFile(files, "engine/engine.wasm.gz")
	if source, _ := fs.ReadFile(files, "engine/source.txt"); err != nil || string(source) != tickloom.EngineDigest() {
		return ""
	}
	return Engine(fmt.Sprintf("%s-%016x", lockstep.Version(), xxh3.Hash(engine)))
}

// Check says how to get an engine, if there is none.
func (e Engine) Check() error {
	if e == "" {
		return errNoEngine
	}
	return nil
}
