package account

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tickloom/internal/failure"
	"tickloom/store"
)

// The limits on a password's length, in characters.
const (
	MinPassword = 10
	MaxPassword = 200
)

// hash gives what is stored of a new password, unless it is too short or too long.
func hash(text string, cost store.Cost) (string, error) {
	if length := utf8.RuneCountInString(norm.NFC.String(text)); length < MinPassword || length > MaxPassword {
		return "", failure.New(failure.Invalid, "a password needs %d to %d characters, and this one has %d", MinPassword, MaxPassword, length)
	}
	return store.HashPassword(text, cost)
}
