// Package failure holds the errors that a person or a script is meant to read.
// Each has one of a few codes, which the web package maps to HTTP statuses.
package failure

import (
	"errors"
	"fmt"
	"slices"

	"tickloom/graph"
	"tickloom/graph/reason"
)

// A Code says what kind of failure an error is. Codes appear in API responses.
type Code string

// The codes.
const (
	Invalid     Code = "invalid"     // the request or file is malformed
	Forbidden   Code = "forbidden"   // the visitor may not do this
	NotFound    Code = "not_found"   // there is no such project, run or link
	Conflict    Code = "conflict"    // the target is gone or has changed
	TooLarge    Code = "too_large"   // past a stated limit
	OverLimit   Code = "over_limit"  // past what one person may have, until something ends or is deleted
	Refused     Code = "refused"     // well formed, but against a rule
	Unavailable Code = "unavailable" // worth trying again later
)

// An Error is a failure with its code.
type Error struct {
	Code    Code
	Message string
	// Reason and Args say which failure of its kind it is, if a script may need to know.
	Reason reason.Code
	Args   reason.Args
}

// New makes an [Error].
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Because makes an [Error] with the message of cause, and with its reason if it was declared.
func Because(code Code, cause error) error {
	why := reason.Of(cause)
	if why.Code == reason.Other {
		why.Code = ""
	}
	return &Error{Code: code, Message: why.Message, Reason: why.Code, Args: why.Args}
}

func (e *Error) Error() string { return e.Message }

// Is reports whether err is a failure with one of the codes.
func Is(err error, codes ...Code) bool {
	known, ok := As(err)
	return ok && slices.Contains(codes, known.Code)
}

// Of gives its code to an error that came from reading or editing a project.
func Of(err error) error {
	code := Invalid
	switch {
	case errors.Is(err, graph.ErrTooLarge):
		code = TooLarge
	case errors.Is(err, graph.ErrConflict):
		code = Conflict
	case errors.Is(err, graph.ErrForbidden):
		code = Refused
	}
	return Because(code, err)
}
