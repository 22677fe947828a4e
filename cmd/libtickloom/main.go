// Command libtickloom is the engine as a C library, which `make sdk` builds. tickloom.h is its whole API.
// Every function of that comes here as one kind of call, and goes on to a [game.Game].
package main

// #include <stdlib.h>
// #include "call.h"
import "C"

import (
	"encoding/json"
	"errors"
	"math"
	"runtime/cgo"
	"strconv"
	"unsafe"

	"tickloom/internal/run/game"
	"tickloom/sim/view"
)

var eventTypes = map[view.EventType]C.int32_t{
	view.Purchased: C.TICKLOOM_PURCHASE, view.Prestiged: C.TICKLOOM_PRESTIGE, view.Achieved: C.TICKLOOM_MILESTONE, game.Faulted: C.TICKLOOM_FAULT,
}

func main() {}

//export tickloomServe
func tickloomServe(c *C.call) {
	if c.op == C.OP_OPEN {
		c.handle = C.uintptr_t(cgo.NewHandle(new(game.Host)))
	}
	handle := cgo.Handle(c.handle)
	host := handle.Value().(*game.Host)
	var answer []byte
	var err error
	switch c.op {
	case C.OP_CLOSE:
		handle.Delete()
		return
	case C.OP_OPEN:
		err = host.Open(text(c, 0), text(c, 1), text(c, 2))
	}
	if err == nil {
		err = host.Do(func(g *game.Game) (err error) {
			answer, err = serve(g, c)
			return err
		})
	}
	if err != nil {
		c.status, answer = C.int(game.CodeOf(err)), []byte(err.Error())
	}
	say(c, answer)
}

func serve(g *game.Game, c *C.call) (answer []byte, err error) {
	switch c.op {
	case C.OP_OPEN:
		if g.Updated {
			c.status = C.TICKLOOM_UPDATED
		}
		return g.Extra, nil
	case C.OP_ADVANCE:
		done, err := g.Advance(float64(c.number), c.option != 0, float64(c.budget))
		if !done {
			c.status = C.TICKLOOM_BEHIND
		}
		return nil, err
	case C.OP_BEHIND:
		c.number = C.double(g.Behind())
	case C.OP_APPLY:
		return nil, g.ApplyJSON(text(c, 0))
	case C.OP_READ:
		reading, err := g.Read(string(text(c, 0)))
		if err != nil {
			return nil, err
		}
		c.number = number(reading.Exact)
		spelt, err := reading.Spell(game.Notation(c.option))
		return []byte(spelt), err
	case C.OP_EVENT:
		event, found := g.NextEvent()
		if !found {
			c.status = C.TICKLOOM_NO_EVENT
		}
		c.event = C.tickloom_event{_type: eventTypes[event.Type], seat: C.int32_t(event.Seat), tick: C.int64_t(event.Tick), count: number(event.Count)}
		return []byte(event.Item), nil
	case C.OP_STATE:
		return json.Marshal(g.State())
	case C.OP_VIEW:
		v, err := g.View(int(c.option))
		if err != nil {
			return nil, err
		}
		return json.Marshal(v)
	case C.OP_SAVE:
		return g.Save(text(c, 0))
	}
	return nil, nil
}

// text copies one of a call's texts. NULL gives nil.
func text(c *C.call, index int) []byte {
	if c.texts[index] == nil {
		return nil
	}
	return []byte(C.GoString(c.texts[index]))
}

// number is the nearest double to a value, which is infinite past the largest. A flag is 1 or 0, and anything else NaN.
func number(value string) C.double {
	switch value {
	case "true":
		return 1
	case "false":
		return 0
	}
	parsed, err := strconv.ParseFloat(value, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		parsed = math.NaN()
	}
	return C.double(parsed)
}

// say puts an answer where the host can read it.
func say(c *C.call, answer []byte) {
	if size := C.size_t(len(answer) + 1); size > c.room {
		larger := C.realloc(unsafe.Pointer(c.answer), size)
		if larger == nil {
			C.free(unsafe.Pointer(c.answer))
			c.answer, c.room, c.status = nil, 0, C.TICKLOOM_INTERNAL
			return
		}
		c.answer, c.room = (*C.char)(larger), size
	}
	room := unsafe.Slice((*byte)(unsafe.Pointer(c.answer)), c.room)
	room[copy(room, answer)] = 0
}
