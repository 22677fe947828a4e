package room

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/static"
)

var errNoEngine = failure.New(failure.Refused,
	"this build of Tickloom has no wasm engine, which rooms need: build it with `make install`, or run `go generate ./static` before `go build`")

// An Engine names the very wasm engine that a server gives to browsers, and is "" if it has none.
type Engine string

// BuiltIn gives this binary's engine.
func BuiltIn() Engine {
	engine, err := static.Files.ReadFile("engine/engine.wasm.gz")
	if err != nil {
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
