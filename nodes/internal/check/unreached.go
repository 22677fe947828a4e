package check

import (
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// The time of a milestone that is not reached reads as 0, which an Expect or a Record must not take for a result.
// So a value that may be worked out from such a time has a second one beside it, its lack: a ref to that
// milestone, or none. A value that reads no milestone's time has no lack, and costs nothing more.

// Heeding plans a value, and gives its lack too. That has the type Invalid if the value can have none.
func (b *Planner) Heeding(value plan.Lazy) (result, lack plan.Value) {
	outer, first := b.lack, b.here()
	// Whether the lack needs clearing first is known only afterwards.
	b.lack, b.steps = &lack, append(b.steps, plan.Step{Form: plan.Blank, Site: b.site})
	result = value()
	if b.lack = outer; lack.Type != bytecode.Invalid {
		b.steps[first] = plan.Step{Form: plan.Copy, Type: bytecode.Ref, A: lack.ID, Site: b.steps[first].Site}
	} else if b.routine != 0 && b.here() == first+1 {
		b.steps = b.steps[:first] // a routine with no steps is never pulled
	}
	return result, lack
}

// noteLack plans that the value being heeded lacks a milestone, unless a jump on a condition is taken.
func (b *Planner) noteLack(milestone plan.Value, unless bytecode.Op, condition plan.Value) {
	if b.lack.Type == bytecode.Invalid {
		*b.lack = b.New(bytecode.Ref)
	}
	sound := b.Jump(unless, b.Convert(condition, bytecode.Bool).ID)
	b.Move(*b.lack, milestone)
	b.Land(sound)
}

// heedTime follows a read of a milestone's time.
func (b *Planner) heedTime(milestone plan.Value) {
	if b.lack != nil {
		reached := b.Get(bytecode.Read, bytecode.Number, milestone.ID, int32(bytecode.Reached))
		b.noteLack(milestone, bytecode.JumpIf, reached)
	}
}

// inherit follows a read of a value that has a lack of its own.
func (b *Planner) inherit(lack plan.Value) {
	if b.lack != nil && lack.Type != bytecode.Invalid {
		b.noteLack(lack, bytecode.JumpUnless, lack)
	}
}

// lackSlot is where a function's argument or result keeps its lack.
func (c *checker) lackSlot(m *member, port string) int32 {
	key := port + "/lack"
	slot, known := m.slots[key]
	if !known {
		slot = int32(len(c.program.Slots))
		m.slots[key] = slot
		c.program.Slots = append(c.program.Slots, bytecode.Slot{Site: m.site, Port: key, Type: bytecode.Ref, Unhashed: true})
	}
	return slot
}

// inheritPassed follows a read of an acting node's output, which has a lack only if a function passes it.
func (p Place) inheritPassed(from *member, port string) {
	if role := from.decl.Role; p.c.passesLacks && p.Plan.lack != nil && (role == CallsFunction || role == BeginsFunction) {
		p.Plan.inherit(p.recallSlot(from, p.c.lackSlot(from, port)))
	}
}
