package account

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tickloom/internal/failure"
)

// MaxLabel is the most characters in the name of an account, a pass or a link.
const MaxLabel = 40

// Tidy makes one plain space of each run of any, and drops those at the ends.
func Tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// CheckLabel holds the name of an account or of a pass to what a list can show.
func CheckLabel(text string) error {
	unseen := func(c rune) bool { return !unicode.IsPrint(c) || c == utf8.RuneError }
	if text == "" || utf8.RuneCountInString(text) > MaxLabel || strings.ContainsFunc(text, unseen) {
		return failure.New(failure.Invalid, "a name needs 1 to %d characters, none of them invisible", MaxLabel)
	}
	return nil
}
