package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A machine is the registers, and what the code that is running needs besides.
type machine struct {
	fixeds  []num.Fixed
	numbers []num.Number
	// highs holds the upper ends of the numbers while a routine runs over a span of ticks.
	highs []num.Number
	// at is the site that a fault would name.
	at bytecode.SiteID
	cx frame
	// pulls counts the pulls, and pulled holds the one in which each routine last ran.
	pulls  uint64
	pulled []uint64
	result value
	slots  []slot
	draws  []drawCount
	offers []*thing
	// visited marks the sites that a flow has passed since the last inspection.
	visited []bool
}

// A frame is what the code that is running is run for.
type frame struct {
	// memo is the cached value being worked out, which depends on all that is read.
	memo *memo
	flow *flow
	pull uint64
	// through is the last tick of the span that the routine runs over, or zero.
	through      int64
	item, target bytecode.ThingID
	// pricing is the item being priced, some purchases ahead.
	pricing *sale
}

// evaluate runs a routine as a new pull, and says where its result is.
func (s *Session) evaluate(code bytecode.Code) *bytecode.Operand {
	r := &s.code.Routines[code]
	if len(r.Code) > 1 {
		s.pulls++
		s.cx.pull = s.pulls
		s.work += int64(len(r.Code))
		s.exec(r.Code, 0)
	}
	return &r.Result
}

func (s *Session) evaluateNumber(code bytecode.Code) num.Number {
	return s.numbers[s.evaluate(code).Reg]
}

// exec runs code until its routine ends, or its flow ends or waits. It reports
// false if a routine that runs over a span cannot bound its result.
func (s *Session) exec(code []bytecode.Instr, pc int32) bool {
	for {
		in := &code[pc]
		if in.Op != bytecode.End && in.Op <= bytecode.Not {
			pc = execFixed(code, pc, s.fixeds)
			in = &code[pc]
		}
		pc++
		switch {
		case in.Op == bytecode.NumberCall && s.cx.through == 0:
			s.at = in.Site
			s.numbers[in.A] = in.Fn.Number(s.numbers[in.B], s.numbers[in.C])
		case in.Op == bytecode.End:
			return true
		case in.Op >= bytecode.Enter:
			if pc = s.act(in, pc); pc == halt {
				return true
			}
		case in.Op <= bytecode.Not:
			s.callFixed(in)
		case s.cx.through == 0:
			s.compute(in)
		case !s.bound(in):
			return false
		}
	}
}

// execFixed is the hot loop. It calls next to nothing, so that its state stays in
// processor registers, and stops at the first instruction that needs more or that faults.
func execFixed(code []bytecode.Instr, start int32, f []num.Fixed) int32 {
	for pc := int(start); ; pc++ {
		in := &code[pc]
		// A row of tests, the commonest first, is quicker than a jump through a table.
		switch op := in.Op; {
		case chains(op) && code[pc+1].B == in.A && chains(code[pc+1].Op):
			done := execChain(code[pc:], f)
			if pc += done - 1; done > 0 {
				continue
			}
			pc++
		case op == bytecode.FixedAdd:
			if result, ok := f[in.B].Add(f[in.C]); ok {
				f[in.A] = result
				continue
			}
		case op == bytecode.FixedScale:
			if result, ok := scale(f[in.B], in.C); ok {
				f[in.A] = result
				continue
			}
		case op > bytecode.Not:
		case op == bytecode.FixedMul:
			if result, ok := f[in.B].Mul(f[in.C]); ok {
				f[in.A] = result
				continue
			}
		case op == bytecode.FixedSub:
			if result, ok := f[in.B].Sub(f[in.C]); ok {
				f[in.A] = result
				continue
			}
		case op == bytecode.FixedMod:
			if result, ok := f[in.B].Mod(f[in.C]); ok {
				f[in.A] = result
				continue
			}
		case op == bytecode.FixedCompare:
			a, b := f[in.B], f[in.C]
			f[in.A] = bytecode.Truth(a < b && in.Fn != bytecode.Equal || a == b && in.Fn != bytecode.Less)
			continue
		case op == bytecode.Jump, (op == bytecode.JumpIf || op == bytecode.JumpUnless) && (f[in.B] != 0) == (op == bytecode.JumpIf):
			pc = int(in.A) - 1
			continue
		case op == bytecode.JumpIf, op == bytecode.JumpUnless:
			continue
		case op == bytecode.FixedMove:
			f[in.A] = f[in.B]
			continue
		case op == bytecode.Not:
			f[in.A] = bytecode.Truth(f[in.B] == 0)
			continue
		}
		return int32(pc)
	}
}

// callFixed does a fixed operation that the hot loop leaves, and faults if it has no result.
func (s *Session) callFixed(in *bytecode.Instr) {
	a, b := s.fixeds[in.B], num.Fixed(in.C)*num.One
	if in.Op != bytecode.FixedScale {
		b = s.fixeds[in.C]
	}
	result, ok := in.Fn.Fixed(a, b)
	if !ok {
		s.at = in.Site
		s.failFixed(in.Fn, a, b)
	}
	s.fixeds[in.A] = result
}

// failFixed finds out why a fixed operation has no result: numbers have none either, or it overflowed.
func (s *Session) failFixed(fn bytecode.Fn, a, b num.Fixed) {
	if fn != bytecode.Hypot {
		s.failRange(fn.Number(a.Number(), b.Number()))
	}
	s.fail("overflow: a fixed number must stay between -2147483648 and 2147483648")
}

func (s *Session) failRange(n num.Number) {
	s.fail("overflow: %s does not fit a fixed number, which must stay between -2147483648 and 2147483648", n)
}
