package sim

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// traps are a session's breakpoints. Each replaces one instruction in the
// session's own copy of the flows, so a session without any checks for none.
type traps struct {
	breaks *view.Breaks
	set    []trap
}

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
	s.code, s.traps = s.program.code, nil
	if breaks == nil || len(breaks.Points) == 0 {
		return
	}
	code := *s.code
	code.Flow = slices.Clone(code.Flow)
	s.code, s.traps = &code, &traps{breaks: breaks}
	sites := map[string]bytecode.SiteID{}
	for id, site := range code.Sites {
		sites[site.Key] = bytecode.SiteID(id)
	}
	points := map[view.Place]*view.Breakpoint{}
	for i, point := range breaks.Points {
		points[point.Place] = &breaks.Points[i]
	}
	for pc, in := range s.program.code.Flow {
		if in.Op != bytecode.Enter || points[s.placeOf(in.Site)] == nil {
			continue
		}
		at := actionOf(code.Flow, int32(pc))
		t := trap{replaced: code.Flow[at], point: points[s.placeOf(in.Site)]}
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
		code.Flow[at] = bytecode.Instr{Op: bytecode.Trap, A: int32(len(s.traps.set)), Site: t.replaced.Site}
		s.traps.set = append(s.traps.set, t)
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
		jumps := in.Op == bytecode.Jump || in.Op == bytecode.JumpIf || in.Op == bytecode.JumpUnless
		if in.Op > bytecode.Enter || jumps && (in.A <= enter || in.A >= end) {
			return pc
		}
	}
	return enter
}

// trap notes a hit, and then does the instruction that the trap replaced.
func (s *Session) trap(index, pc int32) int32 {
	t, breaks := &s.traps.set[index], s.traps.breaks
	if len(breaks.Hits) < view.MaxHits {
		hit := view.Hit{Place: t.point.Place, Tick: s.ticks(), Inputs: []view.Value{}, Values: append([]view.Probe{}, t.point.Reads...)}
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
	switch in := &t.replaced; {
	case in.Op >= bytecode.Enter:
		return s.act(in, pc)
	case in.Op == bytecode.Jump, (s.fixeds[in.B] != 0) == (in.Op == bytecode.JumpIf):
		return in.A
	}
	return pc
}

// Watch works out Formula nodes of the Idle graph that feed no other node.
func (s *Session) Watch(watches []view.Watch) {
	routines := map[string]bytecode.Code{}
	for code := len(s.code.Routines) - 1; code > 0; code-- {
		if site := &s.code.Sites[s.code.Routines[code].Site]; site.Graph == s.idle.script.Graph {
			routines[site.Node] = bytecode.Code(code)
		}
	}
	for i := range watches {
		w := &watches[i]
		if code, known := routines[w.Node]; known {
			s.fault = nil
			s.guard(func() { w.Value = s.lastOf(*s.evaluate(code)) })
			if s.fault != nil {
				w.Problem = strings.TrimPrefix(s.fault.Message, ErrInvalidOperation.Error()+": ")
			}
		}
	}
}
