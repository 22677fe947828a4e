package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"tickloom/sim"
)

// A Host is a game as another language calls it: text goes in and out, and no panic ever does.
type Host struct {
	game *Game
	// broken is why the game did not open, or a panic, which may have left it in any state.
	broken error
}

// Do calls a function with the game, and makes a panic an error, for this call and every later one.
func (h *Host) Do(call func(*Game) error) (err error) {
	if h.broken != nil {
		return h.broken
	}
	defer func() {
		if recovered := recover(); recovered != nil {
			h.broken = &Error{Internal, fmt.Errorf("internal error, which is a bug in Tickloom: %v", recovered)}
			err = h.broken
		}
	}()
	return call(h.game)
}

// Open is [Open] with its options as JSON, which may be empty.
func (h *Host) Open(project, options, save []byte) error {
	return h.Do(func(*Game) (err error) {
		parsed := Options{Save: save}
		if len(options) > 0 {
			err = decode(options, "the options", &parsed)
		}
		if err == nil {
			h.game, err = Open(project, parsed)
		}
		h.broken = err
		return err
	})
}

// ApplyJSON is [Game.Apply] for a command as the HTTP API spells it.
func (g *Game) ApplyJSON(text []byte) error {
	var command sim.Command
	if err := decode(text, "the command", &command); err != nil {
		return err
	}
	return g.Apply(command)
}

// decode reads one JSON object, and takes no key that it does not know, since that is most likely a slip.
func decode(text []byte, what string, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !json.Valid(text) || bytes.TrimSpace(text)[0] != '{':
		err = fmt.Errorf("%s must be a JSON object", what)
	case isMistyped:
		err = fmt.Errorf("in %s, %q cannot be a JSON %s", what, mistyped.Field, mistyped.Value)
	case err != nil:
		err = fmt.Errorf("in %s: %s", what, strings.TrimPrefix(err.Error(), "json: "))
	default:
		return nil
	}
	return &Error{Invalid, err}
}
