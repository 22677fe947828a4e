// Package password owns what a password must be, and how it is hashed.
package password

import (
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"

	"tickloom/internal/failure"
)

// The limits on a password's length, in characters.
const (
	MinLength = 10
	MaxLength = 200
)

// A Cost is the memory, in KiB, that making or checking a hash takes.
type Cost uint32

// Usual is the cost of every real password.
const Usual Cost = 19 << 10

// turns bounds the memory and the cores that a crowd of sign-ins can take.
var turns = make(chan struct{}, 2)

func takeTurn() (end func()) {
	turns <- struct{}{}
	return func() { <-turns }
}

// Hash gives what is stored of a new password, unless it is too short or too long.
func Hash(text string, cost Cost) (string, error) {
	text = norm.NFC.String(text)
	if length := utf8.RuneCountInString(text); length < MinLength || length > MaxLength {
		return "", failure.New(failure.Invalid, "a password needs %d to %d characters, and this one has %d", MinLength, MaxLength, length)
	}
	defer takeTurn()()
	return argon2id.CreateHash(text, &argon2id.Params{Memory: uint32(cost), Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32})
}

// Matches reports whether a hash is of this password, however the keyboard composed its accents.
func Matches(text, hash string) (bool, error) {
	defer takeTurn()()
	return argon2id.ComparePasswordAndHash(norm.NFC.String(text), hash)
}
