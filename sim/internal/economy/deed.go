package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A Deed is a purchase, a sale or a draw that has been checked. Doing it gives its result.
type Deed func() num.Number

// A Checker checks a count of deeds on a thing, or with most, as many as can be done. It changes nothing.
// Its error tells a player why the run does not allow them now.
type Checker func(t *Thing, count num.Number, most bool) (Deed, error)

// handleDeed has an operation do a count of deeds on a thing, all or none. Its result is then zero.
func (e *Economy) handleDeed(op bytecode.Op, verb string, check Checker) {
	m := e.m
	m.Action(op, func(in *bytecode.Instr) {
		count, most := one, in.B == bytecode.Most
		if !most {
			if m.Numbers[in.B].Sign() < 0 {
				vm.Fail("the count to %s cannot be negative, but it is %s", verb, m.Numbers[in.B])
			}
			count = bytecode.FloorOf(m.Numbers[in.B])
		}
		result := zero
		if ref := m.Fixeds[in.A]; ref != 0 && !count.IsZero() {
			if do, refusal := check(e.At(ref), count, most); refusal == nil {
				result = do()
			}
		}
		m.Result = vm.Value{Number: result}
	})
}

// CheckPurchase is the [Checker] of buying and of crafting. The result is the count.
func CheckPurchase(t *Thing, count num.Number, most bool) (Deed, error) {
	o := &Order{}
	o.Place(t, count, most)
	defer o.Drop()
	return o.Fulfil, o.Refusal()
}
