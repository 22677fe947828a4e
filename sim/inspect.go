package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// Inspect fills in what Tickloom's own pages show of the run. A value that would fault is left empty.
func (s *Session) Inspect(v *view.Run) {
	m := s.m
	*v = view.Run{
		Seat: v.Seat, Ticks: m.Tick, Bound: s.binding != nil && s.status == Running, HasArena: len(s.herd.Store.Tables) > 0,
		Resources: []view.Resource{}, Shop: []view.Item{}, Layers: []view.Layer{}, Actions: []view.Action{},
		Milestones: []view.Milestone{}, Variables: []view.Value{}, Records: s.records(), Gaps: []view.Gap{},
		Saving: s.economy.Saving(max(v.Seat, 1)), Waiting: []view.Place{}, Pulses: s.takePulses(), Log: s.logLines(),
	}
	for _, site := range s.flows.WaitingSites() {
		v.Waiting = append(v.Waiting, m.Place(site))
	}
	for seat := range int(m.Seating.Seats) {
		v.Players = append(v.Players, m.Seating.Taken(seat+1))
	}
	if v.Bound {
		v.Playspeed, v.Forward, v.Stepping = s.binding.playspeed, s.flows.Progress(), s.steppingCause()
	}
	if s.last != nil {
		v.Graph, v.Gaps = s.code.Scripts[s.last.script].Graph, s.gaps(v.Saving)
	}
	for _, id := range s.code.Parameters {
		t := &s.code.Things[id]
		v.Variables = append(v.Variables, view.Value{Place: m.Place(t.Site), Name: t.Name, Value: m.Numbers[t.Reg].String()})
	}
	s.economy.Show(v)
	for _, action := range s.flows.Actions() {
		if m.Serves(action.Site, v.Seat) {
			shown := view.Action{Place: m.Place(action.Site), Name: action.Name, Key: action.Key, Point: action.Point}
			_ = m.Try(func() { shown.Enabled = action.Enabled() })
			v.Actions = append(v.Actions, shown)
		}
	}
}

// gaps lists the longest waits. The unfinished one is for the first item that is being saved for.
func (s *Session) gaps(saving []view.Saving) []view.Gap {
	gaps := s.journal.Gaps(s.m.Tick, s.economy.Played(0))
	for i := range gaps {
		if gaps[i].EndedBy == "" && len(saving) > 0 {
			gaps[i].For = saving[0].Item
		}
	}
	return gaps
}

func (s *Session) takePulses() []view.Place {
	places := []view.Place{}
	for site, visited := range s.m.Visited {
		if visited {
			places = append(places, s.m.Place(bytecode.SiteID(site)))
		}
	}
	s.m.ClearVisited()
	return places
}

func (s *Session) logLines() []view.Line {
	kept, dropped := s.journal.Latest()
	lines := make([]view.Line, len(kept))
	for i, l := range kept {
		lines[i] = view.Line{
			Place: s.m.Place(l.Site), Serial: dropped + int64(i) + 1, Tick: l.Tick,
			Message: s.code.Texts[l.Text], Value: s.economy.Format(l.Value),
		}
	}
	return lines
}

// Outline fills in what Tickloom's own balancing tools need of a run.
func (s *Session) Outline(o *view.Outline) {
	*o = view.Outline{Records: s.code.Records, Stepped: s.stepping.cause, Unbought: []view.Unbought{}, Saving: []view.Saving{}, Unreached: []view.Value{}, Gaps: []view.Gap{}}
	bound := func(code bytecode.Code) (text string) {
		if code != 0 {
			_ = s.m.Try(func() { text = s.m.Number(code).String() })
		}
		return text
	}
	for id := range s.code.Things {
		if t := &s.code.Things[id]; t.Kind == bytecode.Parameter {
			o.Parameters = append(o.Parameters, view.Parameter{
				Place: s.m.Place(t.Site), Name: t.Name, Value: s.m.Numbers[t.Reg].String(), Min: bound(t.Min), Max: bound(t.Max),
			})
		}
	}
	s.economy.Outline(o)
	if s.last != nil {
		o.Gaps = s.gaps(o.Saving)
	}
}

// Chart fills in the last world's history, up to the present tick. Only marks are kept without [Options.Chart].
func (s *Session) Chart(chart *view.Chart) {
	*chart = s.economy.Chart()
}

// Arena fills in the last world's units.
func (s *Session) Arena(a *view.Arena) {
	*a = view.Arena{Limit: a.Limit, Ticks: s.m.Tick, World: s.m.World, Kinds: []view.UnitKind{}, Units: a.Units[:0]}
	if a.Units == nil {
		a.Units = []byte{}
	}
	if s.last != nil {
		s.herd.Show(a, &s.code.Scripts[s.last.script])
	}
}

// Unit answers with one unit's fields.
func (s *Session) Unit(u *view.Unit) {
	*u = view.Unit{ID: u.ID, Fields: []view.Value{}}
	s.herd.ShowUnit(u, s.economy.Format)
}
