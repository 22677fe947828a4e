//go:build wasip1

// Command gamewasm is the engine as the npm package and an exported game run it: one [game.Game] to an instance.
// static/js/sdk/engine.js is its other half. It is a WASI library, and not a js/wasm program, so that it needs
// no script of Go's, sets no global, and leaves no timer running.
//
// Text goes in by way of reserve, and comes out by way of answer. A function gives a [game.Code] if it fails,
// and the answer is then the message.
package main

import (
	"encoding/json"
	"runtime/debug"
	"unsafe"

	"tickloom/internal/run/game"
)

var (
	host game.Host
	// given holds the texts for the next call, and said the answer of the last.
	given [][]byte
	said  []byte
)

func init() {
	// The collector has no other thread to run on, so it is made to run less often.
	debug.SetGCPercent(400)
	// Five times the largest run would not fit in a wasm memory.
	debug.SetMemoryLimit(2 << 30)
}

func main() {}

//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	text := make([]byte, size)
	given = append(given, text)
	return unsafe.Pointer(unsafe.SliceData(text))
}

//go:wasmexport answer
func answer() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(said)) }

// finish ends a call, and gives 0 or the code of its error.
func finish(text []byte, err error) int32 {
	if given, said = nil, text; err != nil {
		said = []byte(err.Error())
		return int32(game.CodeOf(err))
	}
	return 0
}

//go:wasmexport answerSize
func answerSize() int32 { return int32(len(said)) }

func call(f func(*game.Game) ([]byte, error)) int32 {
	var text []byte
	err := host.Do(func(g *game.Game) (err error) {
		text, err = f(g)
		return err
	})
	return finish(text, err)
}

// open takes the project, the options and, if there is one, the save.
//
//go:wasmexport open
func open() int32 {
	texts := append(given, nil) //nolint:gocritic // given ends with this call
	if err := host.Open(texts[0], texts[1], texts[2]); err != nil {
		return finish(nil, err)
	}
	return call(func(g *game.Game) ([]byte, error) {
		return json.Marshal(struct {
			Extra   json.RawMessage `json:"extra,omitempty"`
			Updated bool            `json:"updated"`
		}{g.Extra, g.Updated})
	})
}

// advance gives 1 if the budget ran out first.
//
//go:wasmexport advance
func advance(milliseconds float64, away bool, budget float64) int32 {
	done := true
	code := call(func(g *game.Game) (_ []byte, err error) {
		done, err = g.Advance(milliseconds, away, budget)
		return nil, err
	})
	if code == 0 && !done {
		return 1
	}
	return code
}

//go:wasmexport behind
func behind() int32 {
	return call(func(g *game.Game) ([]byte, error) { return json.Marshal(g.Behind()) })
}

//go:wasmexport forgo
func forgo() int32 {
	return call(func(g *game.Game) ([]byte, error) {
		g.Forgo()
		return nil, nil
	})
}

//go:wasmexport apply
func apply() int32 {
	return call(func(g *game.Game) ([]byte, error) { return nil, g.ApplyJSON(given[0]) })
}

//go:wasmexport state
func state() int32 {
	return call(func(g *game.Game) ([]byte, error) { return json.Marshal(g.State()) })
}

//go:wasmexport view
func view(seat int32) int32 {
	return call(func(g *game.Game) ([]byte, error) {
		v, err := g.View(int(seat))
		if err != nil {
			return nil, err
		}
		return json.Marshal(v)
	})
}

//go:wasmexport arena
func arena() int32 {
	return call(func(g *game.Game) ([]byte, error) { return json.Marshal(g.Arena()) })
}

//go:wasmexport unit
func unit(id uint32) int32 {
	return call(func(g *game.Game) ([]byte, error) { return json.Marshal(g.Unit(int64(id))) })
}

//go:wasmexport read
func read(notation int32) int32 {
	return call(func(g *game.Game) ([]byte, error) {
		reading, err := g.Read(string(given[0]))
		if err != nil {
			return nil, err
		}
		value, err := reading.Spell(game.Notation(notation))
		return []byte(value), err
	})
}

//go:wasmexport events
func events() int32 {
	return call(func(g *game.Game) ([]byte, error) { return json.Marshal(g.Events()) })
}

//go:wasmexport save
func save() int32 {
	return call(func(g *game.Game) ([]byte, error) { return g.Save(given[0]) })
}
