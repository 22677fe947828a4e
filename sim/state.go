package sim

import (
	"tickloom/sim/bytecode"
)

// State is a run at one moment. Ticks and Values are the last world's, even once it is disposed.
type State struct {
	Status Status `json:"status"`
	Ticks  int64  `json:"ticks"`
	Hash   string `json:"hash"`
	// Values holds, at full precision, the resources and variables by name, and
	// "Farm.owned", "Farm.bought" and "Layer.count" for the other things. What
	// each seat has its own of is named with the seat, as in "Gold[2]".
	Values  map[string]string `json:"values"`
	Records map[string]string `json:"records"`
	// Milestones holds the ticks of those reached.
	Milestones map[string]int64 `json:"milestones"`
	Error      *Fault           `json:"error,omitempty"`
}

// State reads the run.
func (s *Session) State() State {
	state := State{
		Status: s.status, Ticks: s.ticks(), Hash: s.Hash(), Error: s.fault,
		Values: make(map[string]string, len(s.things)), Records: map[string]string{}, Milestones: map[string]int64{},
	}
	for _, t := range s.things {
		if t == nil || t.Local {
			continue
		}
		switch name := t.qualified(t.Name); {
		case t.Kind == bytecode.Variable:
			state.Values[name] = s.format(t.Type, t.value)
		case t.Kind == bytecode.Resource:
			state.Values[name] = t.amount().String()
		case t.Kind == bytecode.Generator:
			state.Values[name+".owned"], state.Values[name+".bought"] = t.amount().String(), t.count.String()
		case t.Kind == bytecode.Upgrade:
			state.Values[name+".bought"] = t.count.String()
		case t.Kind == bytecode.Layer:
			state.Values[name+".count"] = t.count.String()
		case t.Kind == bytecode.UnitKind:
			state.Values[name+".count"] = s.population(t).String()
		case t.reached:
			state.Milestones[name] = t.reachedAt
		}
	}
	for i, r := range s.records {
		if r.kind != bytecode.Invalid {
			state.Records[s.code.Records[i]] = s.format(r.kind, r.value)
		}
	}
	return state
}
