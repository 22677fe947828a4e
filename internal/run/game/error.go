package game

import (
	"errors"

	"tickloom/internal/run/replay"
	"tickloom/sim"
)

// A Code says what kind of failure an [Error] is. The numbers are those of cmd/libtickloom/tickloom.h.
type Code int32

// The codes.
const (
	BadProject Code = -1 - iota // it cannot be read, or has problems
	BadSave                     // it is damaged, or does not fit
	Invalid                     // a malformed command or option, or an unknown name
	Refused                     // the game does not allow the command now
	Busy                        // the command must wait for a Fast Forward
	Internal                    // a bug in Tickloom
)

// An Error is a failure with its code.
type Error struct {
	Code Code
	error
}

func (e *Error) Unwrap() error { return e.error }

// CodeOf is an error's code. One that has none is a bug.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}

func commandError(err error) error {
	code := Invalid
	switch {
	case errors.Is(err, sim.ErrBusy):
		code = Busy
	case errors.Is(err, sim.ErrRefused):
		code = Refused
	}
	return &Error{code, errors.New(replay.CauseOf(err))}
}
