package store

import (
	"errors"
	"fmt"
)

// A Reason says why the store has refused something.
type Reason string

// The reasons.
const (
	Missing    Reason = "missing"     // there is no such project, revision, run or sweep
	Denied     Reason = "denied"      // the token does not work
	Conflict   Reason = "conflict"    // the name is taken, or the password has changed
	OverLimit  Reason = "over limit"  // past what one owner or link may store
	NoRoom     Reason = "no room"     // the disk is full
	BadProject Reason = "bad project" // package graph has refused a project or an edit, and the error wraps why
)

// An Error is a refusal that a person is meant to read. Any other error of the store's is a fault.
type Error struct {
	reason Reason
	cause  error
}

func refuse(reason Reason, format string, args ...any) error {
	return &Error{reason, fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.cause.Error() }

func (e *Error) Unwrap() error { return e.cause }

// Reason gives one of the reasons. It is a plain string, so that code which must build without SQLite can ask for it.
func (e *Error) Reason() string { return string(e.reason) }

func is(err error, reason Reason) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.reason == reason
}
