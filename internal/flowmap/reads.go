package flowmap

import (
	"slices"

	"tickloom/sim/bytecode"
)

// A source is a box that a formula reads or, through a named formula, that multiplies it.
type source struct {
	Place
	through string
}

// linkReads adds an arrow from each thing that a thing's rates, cap, gain or factors read.
func (e *economy) linkReads(id bytecode.ThingID) {
	t, self := &e.code.Things[id], placeOfThing(e.code, id)
	for _, term := range slices.Concat(t.Inputs, t.Outputs, t.Yields) {
		e.sway(e.sourcesOf(term.Amount), self, "")
	}
	for _, code := range [...]bytecode.Code{t.Yield, t.Cycle, t.Seconds, t.Gain} {
		e.sway(e.sourcesOf(code), self, "")
	}
	e.sway(e.sourcesOf(t.Cap), self, "cap")
	for _, factors := range t.Factors {
		for _, factor := range factors {
			e.sway(e.sourcesOf(factor.Value), e.placeOfFactor(factor), "")
		}
	}
}

// sway leaves out what another arrow between the two says already.
func (e *economy) sway(sources []source, to Place, caption string) {
	for _, s := range sources {
		l := link{ends: ends{s.Place, to, Sways}, written: to, caption: caption}
		if s.through != "" {
			l.verb, l.written, l.caption = Boosts, s.Place, s.through
		}
		said := s.whole() == to.whole()
		for _, verb := range [...]Verb{Makes, Feeds, Fills, Staffs, Boosts} {
			said = said || e.linked[ends{l.from, to, verb}] || e.linked[ends{to, l.from, verb}]
		}
		if !said {
			e.join(l)
		}
	}
}

// sourcesOf lists what a routine reads, with what those that it pulls do.
func (e *economy) sourcesOf(code bytecode.Code) []source {
	if code == 0 || e.code.Routines[code].Traits&bytecode.ReadsState == 0 && len(e.code.Routines[code].Code) < 2 {
		return nil
	}
	list, known := e.reads[code]
	if known {
		return list
	}
	// A draft's formulas may read one another in a ring.
	e.reads[code] = nil
	seen := map[source]bool{}
	add := func(sources ...source) {
		for _, s := range sources {
			if !seen[s] {
				seen[s], list = true, append(list, s)
			}
		}
	}
	instructions := e.code.Routines[code].Code
	for pc, in := range instructions {
		switch id := e.thingIn(instructions[:pc], in.Op == bytecode.Read, in.B); {
		case in.Op == bytecode.Pull:
			add(e.sourcesOf(bytecode.Code(in.B))...)
		case id == bytecode.None:
		case bytecode.Field(in.C) == bytecode.Boost:
			for _, factor := range e.code.Things[id].Factors[bytecode.OutputStat] {
				add(source{e.placeOfFactor(factor), e.code.Things[id].Name})
			}
		default:
			add(source{Place: placeOfThing(e.code, id)})
		}
	}
	e.reads[code] = list
	return list
}

// thingIn is the thing that a register holds after some instructions, if it is wanted and can be told without a run.
func (e *economy) thingIn(before []bytecode.Instr, wanted bool, reg int32) bytecode.ThingID {
	if !wanted {
		return bytecode.None
	}
	if ref := e.code.Fixeds[reg]; ref > 0 && int64(ref) < int64(len(e.code.Things)) {
		return bytecode.ThingID(ref)
	}
	if n := len(before); n > 0 && before[n-1].Op == bytecode.Seated && before[n-1].A == reg {
		return bytecode.ThingID(before[n-1].C)
	}
	return bytecode.None
}
