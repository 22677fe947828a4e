package store

import (
	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"
)

// A Cost is the memory, in KiB, that making or checking a password's hash takes.
type Cost uint32

// UsualCost is that of every real password.
const UsualCost Cost = 19 << 10

// turns bounds the memory and the cores that a crowd of sign-ins can take.
var turns = make(chan struct{}, 2)

func takeTurn() (end func()) {
	turns <- struct{}{}
	return func() { <-turns }
}

// HashPassword gives what is stored of a password.
func HashPassword(text string, cost Cost) (string, error) {
	defer takeTurn()()
	return argon2id.CreateHash(norm.NFC.String(text), &argon2id.Params{Memory: uint32(cost), Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32})
}

// PasswordMatches reports whether a hash is of this password, however the keyboard composed its accents.
func PasswordMatches(text, hash string) (bool, error) {
	defer takeTurn()()
	return argon2id.ComparePasswordAndHash(norm.NFC.String(text), hash)
}
