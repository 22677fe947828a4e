package sim

import (
	"math/bits"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// chains reports whether an operation is arithmetic that may be a step of a chain.
func chains(op bytecode.Op) bool { return op >= bytecode.FixedAdd && op <= bytecode.FixedScale }

// execChain runs arithmetic for as long as each step works on the last one's result, and
// gives how many steps it did. It stops before a division or a fault. Jumps cost more than
// the sums do, so each time round it takes as many steps as come in the order
// in which formulas usually have them: multiply, add, and take a remainder.
func execChain(chain []bytecode.Instr, f []num.Fixed) (done int) {
	var ok bool
	x := f[chain[0].B]
	for in := &chain[0]; ; {
		if in.Op == bytecode.FixedScale {
			if x, ok = scale(x, in.C); !ok {
				return done
			}
			f[in.A] = x
			if done++; chain[done].B != in.A {
				return done
			}
			in = &chain[done]
		}
		if in.Op == bytecode.FixedAdd {
			if x, ok = x.Add(f[in.C]); !ok {
				return done
			}
			f[in.A] = x
			if done++; chain[done].B != in.A {
				return done
			}
			in = &chain[done]
		}
		if in.Op == bytecode.FixedMod && x >= 0 && f[in.C] > 0 {
			x = num.Fixed(uint64(x) % uint64(f[in.C]))
		} else {
			switch in.Op {
			case bytecode.FixedMul:
				x, ok = x.Mul(f[in.C])
			case bytecode.FixedSub:
				x, ok = x.Sub(f[in.C])
			case bytecode.FixedMod:
				x, ok = x.Mod(f[in.C])
			case bytecode.FixedScale, bytecode.FixedAdd:
				continue
			default:
				return done
			}
			if !ok {
				return done
			}
		}
		f[in.A] = x
		if done++; chain[done].B != in.A {
			return done
		}
		in = &chain[done]
	}
}

// scale multiplies by a whole number above zero.
func scale(x num.Fixed, by int32) (num.Fixed, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(by))
	return num.Fixed(lo), int64(hi)-int64(x)>>63&int64(by) == int64(lo)>>63
}
