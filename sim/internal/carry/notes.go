package carry

import (
	"fmt"
	"slices"
)

const maxNotes = 10

// notes are the sentences that say what was not carried over.
type notes struct {
	said []string
	more int
}

// Say notes something that was not carried over, once however many seats or flows it is true of.
func (n *notes) Say(format string, args ...any) {
	switch note := fmt.Sprintf(format, args...); {
	case slices.Contains(n.said, note):
	case len(n.said) < maxNotes:
		n.said = append(n.said, note)
	default:
		n.more++
	}
}

// Notes lists what has been said.
func (n *notes) Notes() []string {
	if n.more > 0 {
		return append(slices.Clip(n.said), fmt.Sprintf("And %d more.", n.more))
	}
	return n.said
}
