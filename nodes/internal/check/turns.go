package check

import (
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// InOrder plans a node whose inner flows run one after the other, after which its own flow ends.
func (p Acting) InOrder(ports []string) {
	p.Plan.add(plan.Step{Form: plan.Open})
	p.Plan.add(plan.Step{Form: plan.InOrder, B: int32(len(ports))})
	for _, port := range ports {
		p.Run(port)
	}
}

// While plans turns for as long as a condition holds. Each reads it afresh.
func (p Acting) While(condition plan.Lazy, turn func()) {
	p.Plan.add(plan.Step{Form: plan.Open})
	top := p.Plan.here()
	p.Plan.Do(bytecode.Enter)
	p.Plan.add(plan.Step{Form: plan.TurnIf, B: condition().ID})
	done := plan.Label(p.Plan.here() - 1)
	turn()
	p.Plan.add(plan.Step{Form: plan.Again, A: top})
	p.Plan.Land(done)
}

// Turns plans as many turns as an input says. A flow may wait in one, so it
// keeps the count as a number on its stack. A unit keeps it in fixed point.
func (p Acting) Turns(key string, turn func(index plan.Lazy)) {
	p.turns(func(t bytecode.Type) plan.Value { return p.As(key, t) }, turn)
}

func (p Acting) turns(count func(t bytecode.Type) plan.Value, turn func(index plan.Lazy)) {
	if p.Loop() != nil {
		p.Plan.Times(count(bytecode.Fixed), func(index plan.Value) {
			turn(func() plan.Value { return p.Plan.Convert(index, bytecode.Number) })
		})
		return
	}
	p.Plan.add(plan.Step{Form: plan.Open, Type: bytecode.Number, B: count(bytecode.Number).ID})
	done := p.Plan.Jump(bytecode.Turn, 0)
	turn(func() plan.Value { return p.Plan.Get(bytecode.Take, bytecode.Number) })
	p.Plan.Land(done)
}

// Run plans the flow that leaves by one of the declaration's Inner outputs, as a whole turn.
func (p Acting) Run(port string) {
	if p.Loop() != nil {
		p.inLine(port)
	} else {
		p.Aim(p.Plan.Jump(bytecode.Jump, 0), port)
	}
}
