package sim

import (
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"tickloom/sim/internal/units"
	"tickloom/sim/num"
)

// Hash digests the run's logical state. It leaves out the seed, the session time, the playspeed and the log.
func (s *Session) Hash() string {
	state := s.captureState(units.Digest)
	// A watched run is hashed ten times a second. Its things are most of its state, and JSON is slow to write them.
	data := make(digest, 0, 64*len(state.Things))
	data.integer(int64(len(state.Things)))
	for i := range state.Things {
		data.thing(&state.Things[i])
	}
	state.Things = nil
	return fmt.Sprintf("%016x", xxh3.Hash(append(data, encode(state)...)))
}

// A digest is what a hash is taken of. Unequal values write unequal bytes, and none is the start of another's.
type digest []byte

func (d *digest) thing(t *savedThing) {
	for _, text := range [...]string{t.At, t.Value, t.Start} {
		d.integer(int64(len(text)))
		*d = append(*d, text...)
	}
	d.numbers(t.Count)
	if d.flag(t.Reached != nil) {
		d.integer(*t.Reached)
	}
	if d.flag(t.Clock != nil) {
		d.clock(t.Clock)
	}
	if st := t.Stock; d.flag(st != nil) {
		d.integer(st.Anchor)
		d.numbers(st.Base, st.Earned, st.Lifetime, st.Rate, st.Gain)
		if d.flag(st.Cap != nil) {
			d.numbers(*st.Cap)
		}
		d.integer(int64(len(st.Payments)))
		for i := range st.Payments {
			d.clock(&st.Payments[i].Clock)
			d.numbers(st.Payments[i].Each)
		}
	}
}

func (d *digest) clock(c *clock) {
	d.integer(c.Anchor)
	d.numbers(c.Progress, c.Speed, c.Period)
}

func (d *digest) numbers(all ...num.Number) {
	for _, n := range all {
		if d.flag(!n.IsZero()) {
			*d, _ = n.AppendBinary(*d) // it never fails
		}
	}
}

func (d *digest) integer(n int64) { *d = binary.AppendVarint(*d, n) }

// flag writes whether something follows, and gives that back.
func (d *digest) flag(set bool) bool {
	if set {
		*d = append(*d, 1)
	} else {
		*d = append(*d, 0)
	}
	return set
}
