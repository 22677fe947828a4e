//go:build js && wasm

// Command wasm is the engine as a room's worker runs it. It offers a
// [lockstep.Client] as the global tickloomEngine, whose functions are typed in
// static/js/room/engine.js. One that fails returns an Error.
package main

import (
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"tickloom/graph"
	"tickloom/internal/run/lockstep"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

// An engine is a client, with what it keeps from one frame to the next.
type engine struct {
	*lockstep.Client
	arena view.Arena
}

// A frame is the part of a "run" event that comes from the session.
type frame struct {
	Status  sim.Status `json:"status"`
	Error   *sim.Fault `json:"error,omitempty"`
	View    view.Run   `json:"view"`
	Omitted int        `json:"omitted,omitempty"`
}

// A standing is how the client stands in the room.
type standing struct {
	Turn     int64          `json:"turn"`
	Seat     int            `json:"seat"`
	Check    lockstep.Check `json:"check"`
	Refusals []string       `json:"refusals,omitempty"`
}

func main() {
	// The collector has no other thread to run on, so it is made to run less often.
	debug.SetGCPercent(400)
	e := &engine{}
	functions := map[string]any{}
	for name, f := range map[string]func(args []js.Value) any{
		"version": func([]js.Value) any { return lockstep.Version() },
		"open":    func(args []js.Value) any { return e.open(text(args[0])) },
		"receive": func(args []js.Value) any { return e.Receive(args[0].String(), text(args[1])) },
		"step":    func([]js.Value) any { return e.Step() },
		"command": func(args []js.Value) any { e.Command(text(args[0])); return nil },
		"hasNews": func([]js.Value) any { return e.HasNews() },
		"post":    func([]js.Value) any { return encode(e.Post()) },
		"accept":  func(args []js.Value) any { return e.accept(text(args[0])) },
		"standing": func([]js.Value) any {
			return encode(standing{e.Turn(), e.Seat(), e.LastCheck(), e.Refusals()})
		},
		"frame": func([]js.Value) any { return e.frame() },
		"chart": func([]js.Value) any { return e.chart() },
		"arena": func([]js.Value) any { return e.showArena() },
		"unit":  func(args []js.Value) any { return e.unit(int64(args[0].Int())) },
	} {
		functions[name] = js.FuncOf(func(_ js.Value, args []js.Value) any {
			result := f(args)
			if err, failed := result.(error); failed {
				return js.Global().Get("Error").New(err.Error())
			}
			return result
		})
	}
	js.Global().Set("tickloomEngine", functions)
	select {}
}

func text(value js.Value) []byte { return []byte(value.String()) }

func encode(value any) any {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return string(data)
}

func (e *engine) open(file []byte) error {
	project, err := graph.Parse(file)
	if err != nil {
		return err
	}
	program, err := nodes.CompileStored(project)
	e.Client = lockstep.NewClient(program)
	return err
}

func (e *engine) accept(data []byte) error {
	var receipt lockstep.Receipt
	if err := json.Unmarshal(data, &receipt); err != nil {
		return err
	}
	e.Accept(receipt)
	return nil
}

func (e *engine) frame() any {
	session := e.Session()
	f := frame{Status: session.Status(), View: view.Run{Seat: e.Seat()}}
	if f.Status == sim.Failed {
		f.Error = session.State().Error
	}
	session.Inspect(&f.View)
	f.Omitted = f.View.Shorten()
	return encode(f)
}

func (e *engine) chart() any {
	var chart view.Chart
	e.Session().Chart(&chart)
	return encode(chart)
}

// showArena gives the arena's JSON, and its units apart from that as bytes.
func (e *engine) showArena() any {
	e.Session().Arena(&e.arena)
	units := js.Global().Get("Uint8Array").New(len(e.arena.Units))
	js.CopyBytesToJS(units, e.arena.Units)
	rest := e.arena
	rest.Units = nil
	return []any{encode(rest), units}
}

func (e *engine) unit(id int64) any {
	unit := view.Unit{ID: id}
	e.Session().Unit(&unit)
	return encode(unit)
}
