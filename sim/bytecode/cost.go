package bytecode

import (
	"math/bits"

	"tickloom/sim/num"
)

// Costs are in units of about a nanosecond. They are part of the rules, and not measured
// as a run goes, so a tick that costs too much does so on every machine.

// costs has each function's, on numbers and in fixed point.
var costs = [fnCount]struct{ number, fixed int64 }{
	Add: {10, 1}, Sub: {10, 1}, Mul: {20, 2}, Div: {30, 4}, Mod: {dear, 4}, Pow: {2000, 2000}, Min: {8, 2}, Max: {8, 2},
	Atan2: {3500, 25}, Hypot: {10, 10}, Neg: {5, 2}, Abs: {5, 2}, Floor: {25, 2}, Ceil: {25, 4}, Round: {25, 4},
	Sqrt: {40, 10}, Cbrt: {350, 270}, Ln: {1350, 1300}, Log10: {1350, 1300}, Log2: {1350, 1300}, Exp: {1000, 800},
	Sin: {2700, 25}, Cos: {2700, 25}, Less: {5, 1}, LessOrEqual: {5, 1}, Equal: {5, 1},
}

// A call that may cost dear or more is counted when it is made, and by its operands. Cheaper
// instructions are counted a node at a time, whether or not a branch passes them by.
const dear = 200

// handled is the cost of handing an instruction to another part of the engine.
const handled = 10

// DearOnNumbers reports whether a call must be counted by [Fn.NumberCost].
func (fn Fn) DearOnNumbers() bool { return costs[fn].number >= dear }

// DearInFixed reports whether a call must be counted by [Fn.FixedCost].
func (fn Fn) DearInFixed() bool { return costs[fn].fixed >= dear }

var vast, minute = num.FromInt(1e18), num.FromInt(1).Div(num.FromInt(1e18))

// NumberCost is the cost of one call on numbers.
func (fn Fn) NumberCost(a, b num.Number) int64 {
	switch fn {
	case Pow:
		if power, whole := b.Int64(); whole {
			return wholePowerCost(power)
		}
	case Mod:
		if a.Abs().Cmp(vast) > 0 || b.Abs().Cmp(minute) < 0 {
			return 900
		}
		return 40
	}
	return costs[fn].number
}

// FixedCost is the cost of one call in fixed point, whose second operand is b.
func (fn Fn) FixedCost(b num.Fixed) int64 {
	switch {
	case fn != Pow || b != b.Floor():
		return costs[fn].fixed
	case b == 2*num.One:
		return costs[Mul].fixed
	}
	return wholePowerCost(int64(b / num.One))
}

func wholePowerCost(power int64) int64 { return 25 * int64(bits.Len64(uint64(max(power, -power)))) }

// Cost is what an instruction costs, but for a dear call and for a routine that it pulls.
func (in *Instr) Cost() int64 {
	info := in.Op.Info()
	switch cost := costs[in.Fn]; {
	case in.Op == NumberCall && !in.Fn.DearOnNumbers(), in.Op == NumberCompare:
		return cost.number
	case (in.Op == FixedCall && !in.Fn.DearInFixed()) || in.Op == FixedDiv || in.Op == FixedMod:
		return cost.fixed
	case info.Class == Pure, in.Op == NumberMove:
		return 1
	case info.InLoop == Hosted:
		return handled
	}
	return max(int64(info.Weight), handled)
}
