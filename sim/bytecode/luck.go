package bytecode

import "slices"

// DrawsAtRandom reports whether the seed can change a run: through a formula, a loot, or a player's jitter.
func (p *Program) DrawsAtRandom() bool {
	draws := func(in Instr) bool { return in.Op == Random }
	return slices.ContainsFunc(p.Flow, draws) ||
		slices.ContainsFunc(p.Routines, func(r Routine) bool { return slices.ContainsFunc(r.Code, draws) }) ||
		slices.ContainsFunc(p.Things, func(t Thing) bool { return t.Kind == Loot || t.Habits != nil && t.Habits.Jitter != 0 })
}
