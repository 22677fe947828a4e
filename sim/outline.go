package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// Outline fills in what Tickloom's own balancing tools need of a run.
func (s *Session) Outline(o *view.Outline) {
	*o = view.Outline{Records: s.code.Records, Stepped: s.stepping.cause, Unbought: []view.Value{}, Unreached: []view.Value{}, Gaps: []view.Gap{}}
	bound := func(code bytecode.Code) (text string) {
		if code != 0 {
			_ = s.try(func() { text = s.evaluateNumber(code).String() })
		}
		return text
	}
	for id := range s.code.Things {
		switch t := &s.code.Things[id]; {
		case t.Kind == bytecode.Parameter:
			o.Parameters = append(o.Parameters, view.Parameter{
				Place: s.placeOf(t.Site), Name: t.Name, Value: s.numbers[t.Reg].String(), Min: bound(t.Min), Max: bound(t.Max),
			})
		case t.Local:
		case t.Kind == bytecode.Milestone:
			o.Milestones = append(o.Milestones, seatedName(t.Name, t.Seat))
		case t.Kind == bytecode.Resource:
			o.Resources = append(o.Resources, seatedName(t.Name, t.Seat))
		}
	}
	w := s.last
	if w == nil {
		return
	}
	o.Gaps = withGap(append(o.Gaps, s.journal.Gaps...), view.Gap{From: s.journal.LastEvent, To: w.tick})
	for _, t := range w.things {
		switch named := (view.Value{Place: s.placeOf(t.Site), Name: t.qualified(t.Name)}); {
		case t.Kind == bytecode.Milestone && !t.reached:
			o.Unreached = append(o.Unreached, named)
		case (t.Kind == bytecode.Generator || t.Kind == bytecode.Upgrade) && !t.noted:
			o.Unbought = append(o.Unbought, named)
		}
	}
}
