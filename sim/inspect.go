package sim

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// Inspect fills in what Tickloom's own pages show of the run. A value that would fault is left empty.
func (s *Session) Inspect(v *view.Run) {
	*v = view.Run{
		Seat: v.Seat, Ticks: s.ticks(), Bound: s.binding != nil && s.status == Running,
		Resources: []view.Resource{}, Shop: []view.Item{}, Layers: []view.Layer{}, Actions: []view.Action{},
		Milestones: []view.Milestone{}, Variables: []view.Value{}, Records: []view.Value{}, Gaps: []view.Gap{},
		Waiting: s.waitingPlaces(), Pulses: s.takePulses(), Log: s.logLines(),
	}
	for seat := range int(s.seats()) {
		v.Players = append(v.Players, s.seating.taken(seat+1))
	}
	v.HasArena = len(s.units.Tables) > 0
	if v.Bound {
		v.Playspeed, v.Forward = s.binding.playspeed, s.forwardProgress()
		v.Stepping = s.steppingCause()
	}
	if w := s.last; w != nil {
		v.Graph = s.code.Scripts[w.script].Graph
		v.Gaps = withGap(append(v.Gaps, s.journal.Gaps...), view.Gap{From: s.journal.LastEvent, To: w.tick})
	}
	for _, id := range s.code.Parameters {
		t := &s.code.Things[id]
		v.Variables = append(v.Variables, view.Value{Place: s.placeOf(t.Site), Name: t.Name, Value: s.numbers[t.Reg].String()})
	}
	for _, t := range s.things {
		if t != nil && !t.Local && s.serves(t.Site, v.Seat) {
			s.inspectThing(v, t)
		}
	}
	for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
		for i, action := range fs.script.Actions {
			if !s.serves(action.Site, v.Seat) {
				continue
			}
			shown := view.Action{Place: s.placeOf(action.Site), Name: action.Name, Key: action.Key, Point: action.Point}
			_ = s.try(func() { shown.Enabled = s.truth(&fs.actions[i].condition) })
			v.Actions = append(v.Actions, shown)
		}
	}
	for i, r := range s.records {
		if r.kind != bytecode.Invalid {
			v.Records = append(v.Records, view.Value{Name: s.code.Records[i], Value: s.format(r.kind, r.value)})
		}
	}
}

func (s *Session) inspectThing(v *view.Run, t *thing) {
	place := s.placeOf(t.Site)
	switch t.Kind {
	case bytecode.Variable:
		v.Variables = append(v.Variables, view.Value{Place: place, Name: t.Name, Value: s.format(t.Type, t.value)})
	case bytecode.Resource:
		shown := view.Resource{Place: place, Name: t.Name, Amount: t.amount().String(), Parts: []view.Part{}}
		_ = s.try(func() { s.inspectResource(&shown, t.stock) })
		v.Resources = append(v.Resources, shown)
	case bytecode.Generator, bytecode.Upgrade:
		shown := newItemView(place, t)
		_ = s.try(func() { s.inspectItem(&shown, t) })
		v.Shop = append(v.Shop, shown)
	case bytecode.Layer:
		shown := view.Layer{Place: place, Name: t.Name, Gives: s.things[t.Gives[0]].Name, Count: t.count.String()}
		_ = s.try(func() { shown.Gain = s.gainOf(t).String() })
		v.Layers = append(v.Layers, shown)
	case bytecode.Milestone:
		v.Milestones = append(v.Milestones, view.Milestone{Place: place, Name: t.Name, Reached: t.reached, Tick: t.reachedAt})
	}
}

func (s *Session) placeOf(site bytecode.SiteID) view.Place {
	return view.Place{Graph: s.code.Sites[site].Graph, Node: s.code.Sites[site].Node}
}

// labelOf is a thing's name. Only an income can be without one.
func (s *Session) labelOf(t *thing) string {
	if t.Name == "" {
		return t.producer.into() + " income"
	}
	return t.Name
}

func (s *Session) forwardProgress() *view.Forward {
	switch {
	case s.skip != nil:
		return &view.Forward{Done: s.ticks() - s.skip.Begun, Most: s.skip.End - s.skip.Begun}
	case len(s.forwards) > 0:
		f := s.forwards[0]
		return &view.Forward{Done: s.ticks() - f.begun, Most: f.end - f.begun}
	}
	return nil
}

func (s *Session) waitingPlaces() []view.Place {
	var sites []bytecode.SiteID
	for _, f := range s.waitingFlows() {
		sites = append(sites, f.site)
	}
	slices.Sort(sites)
	places := []view.Place{}
	for _, site := range slices.Compact(sites) {
		places = append(places, s.placeOf(site))
	}
	return places
}

func (s *Session) takePulses() []view.Place {
	places := []view.Place{}
	for site, visited := range s.visited {
		if visited {
			places = append(places, s.placeOf(bytecode.SiteID(site)))
		}
	}
	clear(s.visited)
	return places
}

func (s *Session) logLines() []view.Line {
	kept := s.journal.latest()
	lines := make([]view.Line, len(kept))
	for i, l := range kept {
		lines[i] = view.Line{
			Place: s.placeOf(l.site), Serial: s.journal.logged - int64(len(kept)-1-i), Tick: l.tick,
			Message: s.code.Texts[l.text], Value: s.format(l.kind, l.value),
		}
	}
	return lines
}

// Probe answers with what a node's output last gave.
func (s *Session) Probe(p *view.Probe) {
	p.Value = ""
	at := bytecode.SiteID(slices.IndexFunc(s.code.Sites, func(site bytecode.Site) bool { return site.Graph == p.Graph && site.Node == p.Node }))
	if at >= 0 {
		s.probeAt(at, p)
	}
}

func (s *Session) probeAt(at bytecode.SiteID, p *view.Probe) {
	for i, declared := range s.code.Slots {
		if declared.Site == at && declared.Port == p.Port && s.slots[i].set {
			p.Value = s.format(declared.Type, s.slots[i].value)
		}
	}
	for id := 1; id < len(s.code.Things); id++ {
		switch declared, t := &s.code.Things[id], s.things[id]; {
		case declared.Site != at:
		case declared.Kind == bytecode.Parameter:
			p.Value = s.numbers[declared.Reg].String()
		case t != nil && t.Kind == bytecode.Variable:
			p.Value = s.format(t.Type, t.value)
		case t != nil && t.stock != nil:
			p.Value = t.amount().String()
		}
	}
	p.Value = cmp.Or(s.lastOf(s.code.Sites[at].Value), p.Value)
}

// lastOf spells what a register was last given, or nothing if no code has written it.
func (s *Session) lastOf(o bytecode.Operand) string {
	if o.Type == bytecode.Invalid {
		return ""
	}
	if v := s.load(o.Type, o.Reg); v.x != bytecode.UnsetFixed && v.number.Cmp(bytecode.UnsetNumber) != 0 {
		return s.format(o.Type, v)
	}
	return ""
}
