package pace

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

var zero, one = num.FromInt(0), num.FromInt(1)

// A Share is a part of a consumer's full pace. The zero Share is all of it.
type Share struct {
	// have and want are kept apart so that all that was wanted becomes exactly what there is.
	have, want, part num.Number
}

// NewShare is what there is of what is wanted, from none to all.
func NewShare(have, want num.Number) Share {
	if have = bytecode.Greater(have, zero); have.Cmp(want) >= 0 {
		return Share{}
	}
	return Share{have, want, have.DivDown(want)}
}

// Slowed reports whether it is less than all.
func (s *Share) Slowed() bool { return !s.want.IsZero() }

// Part is the share as a number from 0 to 1.
func (s *Share) Part() num.Number {
	if !s.Slowed() {
		return one
	}
	return s.part
}

// Of scales an amount.
func (s *Share) Of(amount num.Number) num.Number {
	switch {
	case !s.Slowed():
		return amount
	case amount.Cmp(s.want) == 0:
		return s.have
	}
	return amount.Mul(s.have).DivDown(s.want)
}

func (s *Share) less(other *Share) bool {
	return s.Slowed() && (!other.Slowed() || s.part.Cmp(other.part) < 0)
}

var (
	// A level has settled once it moves by less than stillness, which leaves errors well below dust.
	stillness, _ = num.Parse("1e-31")
	dust, _      = num.Parse("1e-27")
)

// Near reports whether two results differ by no more than the errors of working them out from amounts of some size.
func Near(a, b, size num.Number) bool { return a.Sub(b).Abs().Cmp(size.Mul(dust)) <= 0 }
