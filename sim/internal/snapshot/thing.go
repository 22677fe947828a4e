package snapshot

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tickloom/sim/num"
)

// A Thing is the state of one definition. Each kind fills in the parts that it has, and so decides its own hash.
type Thing struct {
	At      string     `json:"at"`
	Value   string     `json:"value,omitempty"`
	Start   string     `json:"start,omitempty"`
	Count   num.Number `json:"count,omitzero"`
	Reached *int64     `json:"reached,omitempty"`
	Stock   *Stock     `json:"stock,omitempty"`
	Clock   *Clock     `json:"clock,omitempty"`
	// Own is for a kind whose state fits none of those, in JSON of its own.
	Own json.RawMessage `json:"own,omitempty"`
}

// SetOwn writes a kind's own state.
func (t *Thing) SetOwn(state any) { t.Own = encode(state) }

// ReadOwn is the opposite of [Thing.SetOwn]. If nothing was written, it leaves the state as it is.
func (t *Thing) ReadOwn(state any) {
	Require(len(t.Own) == 0 || json.Unmarshal(t.Own, state) == nil, t.At)
}

// A Stock has its numbers in sixtieths.
type Stock struct {
	Anchor   int64       `json:"anchor,omitzero"`
	Base     num.Number  `json:"base,omitzero"`
	Earned   num.Number  `json:"earned,omitzero"`
	Lifetime num.Number  `json:"lifetime,omitzero"`
	Rate     num.Number  `json:"rate,omitzero"`
	Gain     num.Number  `json:"gain,omitzero"`
	Cap      *num.Number `json:"cap,omitempty"`
	Payments []Payment   `json:"payments,omitempty"`
	Rise     *Rise       `json:"rise,omitempty"`
}

// A Rise is what makes a stock's course a polynomial.
type Rise struct {
	Since  int64        `json:"since"`
	Rate   num.Number   `json:"rate"`
	Gain   num.Number   `json:"gain"`
	Feeds  []Feed       `json:"feeds"`
	Slopes []num.Number `json:"slopes"`
}

// A Feed is a generator whose count is rising, and what each one adds.
type Feed struct {
	From string     `json:"from"`
	Each num.Number `json:"each"`
}

// A Payment is what one cycle pays into a stock.
type Payment struct {
	Clock Clock      `json:"clock"`
	Each  num.Number `json:"each"`
}

// A Clock is a cycle's.
type Clock struct {
	Anchor   int64      `json:"anchor"`
	Progress num.Number `json:"progress"`
	Speed    num.Number `json:"speed"`
	Period   num.Number `json:"period"`
}

// Hash digests the state.
func (s State) Hash() string {
	// A watched run is hashed ten times a second. Its things are most of its state, and JSON is slow to write them.
	data := make(digest, 0, 64*len(s.Things))
	data.integer(int64(len(s.Things)))
	for i := range s.Things {
		data.thing(&s.Things[i])
	}
	s.Things, s.Bots = nil, slices.Clone(s.Bots)
	for i := range s.Bots {
		s.Bots[i].Plan, s.Bots[i].Played = nil, false
	}
	return fmt.Sprintf("%016x", xxh3.Hash(append(data, encode(s)...)))
}

// A digest is what a hash is taken of. Unequal values write unequal bytes, and none is the start of another's.
type digest []byte

func (d *digest) thing(t *Thing) {
	if len(t.Own) > 0 {
		// A length below zero cannot be taken for that of the key.
		d.integer(-int64(len(t.Own)))
		*d = append(*d, t.Own...)
	}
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
		if st.Rise != nil {
			// A length below zero cannot be taken for that of the payments.
			rise := encode(st.Rise)
			d.integer(-int64(len(rise)))
			*d = append(*d, rise...)
		}
		d.integer(int64(len(st.Payments)))
		for i := range st.Payments {
			d.clock(&st.Payments[i].Clock)
			d.numbers(st.Payments[i].Each)
		}
	}
}

func (d *digest) clock(c *Clock) {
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
