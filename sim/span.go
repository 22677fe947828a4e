package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A routine can be run over a span of ticks: each number is then a range, from
// its register to the same one of highs. Rounding is monotone, so the ranges
// hold every value that stepping would compute. All else stays exact, and the
// run gives up where a comparison could go either way.

// steadyThrough reports whether an input is sure to keep its value on every tick up to one.
func (s *Session) steadyThrough(l *live, through int64) (steady bool) {
	if s.highs == nil {
		s.highs = slices.Clone(s.numbers)
	}
	r := &s.code.Routines[l.code]
	outer := s.cx
	s.pulls++
	s.cx = frame{through: through, pull: s.pulls}
	s.frameOf(l)
	s.work += 2 * int64(len(r.Code))
	// A fault within the span must be met by stepping, on its own tick.
	_ = s.try(func() {
		steady = s.exec(r.Code, 0) && (r.Result.Type != bytecode.Number || s.numbers[r.Result.Reg].Cmp(s.highs[r.Result.Reg]) == 0)
	})
	s.cx = outer
	return steady
}

// bound is [Session.compute] over a span. It reports whether it can bound the result.
func (s *Session) bound(in *bytecode.Instr) bool {
	lo, hi := s.numbers, s.highs
	switch in.Op {
	case bytecode.NumberMove:
		lo[in.A], hi[in.A] = lo[in.B], hi[in.B]
	case bytecode.NumberCall:
		result, bounded := boundCall(in.Fn, interval{lo[in.B], hi[in.B]}, interval{lo[in.C], hi[in.C]})
		lo[in.A], hi[in.A] = result.lo, result.hi
		return bounded
	case bytecode.NumberCompare:
		least, most := lo[in.B].Cmp(hi[in.C]), hi[in.B].Cmp(lo[in.C])
		s.fixeds[in.A] = bytecode.Truth(in.Fn.Holds(least))
		return least == most || in.Fn != bytecode.Equal && in.Fn.Holds(least) == in.Fn.Holds(most)
	case bytecode.ToFixed:
		s.compute(in)
		other, fits := hi[in.B].Fixed()
		return fits && other == s.fixeds[in.A]
	case bytecode.Pull:
		return s.pullOnce(bytecode.Code(in.B))
	case bytecode.Read:
		return s.boundRead(in)
	case bytecode.Ticks:
		lo[in.A], hi[in.A] = num.FromInt(s.ticks()), num.FromInt(s.cx.through)
	default:
		if s.compute(in); in.Type == bytecode.Number {
			hi[in.A] = lo[in.A]
		}
	}
	return true
}

// boundRead bounds a field. Those that are memos hold still, since their own watches must.
func (s *Session) boundRead(in *bytecode.Instr) bool {
	t, field := s.thingAt(s.fixeds[in.B]), bytecode.Field(in.C)
	if field == bytecode.Gain {
		bounded, reg := s.pullOnce(t.Gain), s.code.Routines[t.Gain].Result.Reg
		s.numbers[in.A], s.highs[in.A] = s.numbers[reg], s.highs[reg]
		return bounded
	}
	now := s.read(t, field)
	result := interval{now, now}
	if t.movesWithTime(field) && t.stock.moving() {
		result = result.including(t.stock.field(field, s.cx.through))
	}
	s.numbers[in.A], s.highs[in.A] = result.lo, result.hi
	return true
}

type interval struct{ lo, hi num.Number }

func (v interval) single() bool { return v.lo.Cmp(v.hi) == 0 }

func (v interval) including(n num.Number) interval {
	return interval{bytecode.Lesser(v.lo, n), bytecode.Greater(v.hi, n)}
}

func (v interval) clearOfZero() bool { return v.lo.Sign() > 0 || v.hi.Sign() < 0 }

// boundCall bounds a function by its values at the corners, where it is monotone in each argument.
func boundCall(fn bytecode.Fn, a, b interval) (result interval, bounded bool) {
	if fn >= bytecode.Neg {
		b = interval{}
	}
	first := fn.Number(a.lo, b.lo)
	result = interval{first, first}
	aMoves, bMoves := !a.single(), !b.single()
	if !aMoves && !bMoves {
		return result, true
	}
	switch fn {
	case bytecode.Sin, bytecode.Cos, bytecode.Atan2:
		return result, false
	case bytecode.Div:
		bounded = b.clearOfZero()
	case bytecode.Pow:
		bounded = a.lo.Sign() > 0 || a.lo.IsZero() && b.lo.Sign() > 0 || !bMoves && a.clearOfZero()
	case bytecode.Mod:
		bounded = !bMoves && a.hi.Sub(a.lo).Cmp(b.lo.Abs()) < 0 && first.Cmp(a.hi.Mod(b.lo)) < 0
	case bytecode.Abs:
		if bounded = true; !a.clearOfZero() {
			result = result.including(zero)
		}
	default:
		bounded = true
	}
	if bounded && aMoves {
		result = result.including(fn.Number(a.hi, b.lo))
	}
	if bounded && bMoves {
		result = result.including(fn.Number(a.lo, b.hi))
	}
	if bounded && aMoves && bMoves {
		result = result.including(fn.Number(a.hi, b.hi))
	}
	return result, bounded
}
