package sim

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/view"
)

// A trap is a breakpoint. It replaces one instruction in the machine's
// own copy of the flows, so a session without any checks for none.
type trap struct {
	replaced bytecode.Instr
	point    *view.Breakpoint
	// sources holds the site of each of the point's reads, in the same call of its function.
	sources []bytecode.SiteID
	inputs  []bytecode.Input
}

// Break sets the breakpoints, or with nil clears them. A hit is noted
// in breaks, and makes Advance and Seek return once its tick is done. It does not change the run.
func (s *Session) Break(breaks *view.Breaks) {
	m, code := s.m, s.code
	m.Flow, m.Trap = code.Flow, nil
	if breaks == nil || len(breaks.Points) == 0 {
		return
	}
	var traps []trap
	m.Flow, m.Trap = slices.Clone(code.Flow), func(index int32) *bytecode.Instr {
		s.hit(&traps[index], breaks)
		return &traps[index].replaced
	}
	sites := map[string]bytecode.SiteID{}
	for id, site := range code.Sites {
		sites[site.Key] = bytecode.SiteID(id)
	}
	points := map[view.Place]*view.Breakpoint{}
	for i, point := range breaks.Points {
		points[point.Place] = &breaks.Points[i]
	}
	for pc, in := range code.Flow {
		if in.Op != bytecode.Enter || points[m.Place(in.Site)] == nil {
			continue
		}
		at := actionOf(m.Flow, int32(pc))
		t := trap{replaced: m.Flow[at], point: points[m.Place(in.Site)]}
		key, own := code.Sites[in.Site].Key, strconv.Quote(t.point.Node)
		call := strings.LastIndex(key, own)
		for _, read := range t.point.Reads {
			// A node that exists once a seat reads that seat's copy of a source, if the source has copies.
			shared := key[:call] + strconv.Quote(read.Node)
			source, known := sites[shared+key[call+len(own):]]
			if !known {
				source, known = sites[shared]
			}
			if !known {
				source = -1
			}
			t.sources = append(t.sources, source)
		}
		t.inputs = code.Inputs[inputsThrough(code.Inputs, int32(pc)):inputsThrough(code.Inputs, at)]
		m.Flow[at] = bytecode.Instr{Op: bytecode.Trap, A: int32(len(traps)), Site: t.replaced.Site}
		traps = append(traps, t)
	}
}

// inputsThrough counts the inputs that are known by an address.
func inputsThrough(inputs []bytecode.Input, address int32) int {
	return sort.Search(len(inputs), func(i int) bool { return inputs[i].Address > address })
}

// actionOf finds where a node that begins at enter has read its inputs: at the first
// instruction that acts or leads to another node. A node that has none is met at its Enter.
func actionOf(flow []bytecode.Instr, enter int32) int32 {
	end := enter + flow[enter].B
	for pc := enter + 1; pc < end; pc++ {
		in := flow[pc]
		if in.Op.Class() == bytecode.Acts && in.Op != bytecode.Enter || in.Op.IsJump() && (in.A <= enter || in.A >= end) {
			return pc
		}
	}
	return enter
}

// hit notes that a flow has met a trap, and ends the slice of work.
func (s *Session) hit(t *trap, breaks *view.Breaks) {
	if len(breaks.Hits) < view.MaxHits {
		hit := view.Hit{Place: t.point.Place, Tick: s.m.Tick, Inputs: []view.Value{}, Values: append([]view.Probe{}, t.point.Reads...)}
		for _, input := range t.inputs {
			hit.Inputs = append(hit.Inputs, view.Value{Name: input.Port, Value: s.lastOf(input.Value)})
		}
		for i, source := range t.sources {
			if source >= 0 {
				s.probeAt(source, &hit.Values[i])
			}
		}
		breaks.Hits = append(breaks.Hits, hit)
	}
	s.workLimit = 0
}

// Watch works out Formula nodes of the Idle graph that feed no other node.
func (s *Session) Watch(watches []view.Watch) {
	routines := map[string]bytecode.Code{}
	for code := len(s.code.Routines) - 1; code > 0; code-- {
		if site := &s.code.Sites[s.code.Routines[code].Site]; site.Graph == s.code.Scripts[bytecode.IdleScript].Graph {
			routines[site.Node] = bytecode.Code(code)
		}
	}
	for i := range watches {
		w := &watches[i]
		if code, known := routines[w.Node]; known {
			s.fault = nil
			s.guard(func() { w.Value = s.lastOf(*s.m.Evaluate(code)) })
			if s.fault != nil {
				w.Problem = strings.TrimPrefix(s.fault.Message, ErrInvalidOperation.Error()+": ")
			}
		}
	}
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
		if slot := &s.m.Slots[i]; declared.Site == at && declared.Port == p.Port && slot.Set {
			p.Value = s.economy.Format(vm.Typed{Type: declared.Type, Value: slot.Value})
		}
	}
	for _, id := range s.code.Parameters {
		if t := &s.code.Things[id]; t.Site == at {
			p.Value = s.m.Numbers[t.Reg].String()
		}
	}
	p.Value = cmp.Or(s.lastOf(s.code.Sites[at].Value), s.economy.Probe(at), p.Value)
}

// lastOf spells what a register was last given, or nothing if no code has written it.
func (s *Session) lastOf(o bytecode.Operand) string {
	if o.Type == bytecode.Invalid {
		return ""
	}
	return s.economy.Format(s.m.Last(o))
}

// Sample gives a routine's value in a script's newly built world, or nothing if it faults.
func (s *Session) Sample(script, routine int32) (text string) {
	if s.fault != nil {
		return ""
	}
	s.guard(func() {
		// A fault in some other starting value need not spoil the preview.
		_ = s.m.Try(func() { s.economy.Initialize(bytecode.IdleScript) })
		if script != bytecode.IdleScript {
			_ = s.m.Try(func() { s.buildWorld(script) })
		}
		result := s.m.Evaluate(bytecode.Code(routine))
		text = s.economy.Format(vm.Typed{Type: result.Type, Value: s.m.Load(result.Type, result.Reg)})
	})
	return text
}
