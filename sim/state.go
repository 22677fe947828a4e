package sim

import (
	"tickloom/internal/bytecode"
)

// State is a run at one moment. Ticks and Values are the last world's, even once it is disposed.
type State struct {
	Status Status `json:"status"`
	Ticks  int64  `json:"ticks"`
	Hash   string `json:"hash"`
	// Values holds, at full precision, the resources and variables by name, and
	// "Farm.owned", "Farm.bought" and "Layer.count" for the other things.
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
		Values: map[string]string{}, Records: map[string]string{}, Milestones: map[string]int64{},
	}
	for _, t := range s.things {
		switch {
		case t == nil || t.Local:
		case t.Kind == bytecode.Variable:
			state.Values[t.Name] = s.format(t.Type, t.value)
		case t.Kind == bytecode.Resource:
			state.Values[t.Name] = t.amount().String()
		case t.Kind == bytecode.Generator:
			state.Values[t.Name+".owned"], state.Values[t.Name+".bought"] = t.amount().String(), t.count.String()
		case t.Kind == bytecode.Upgrade:
			state.Values[t.Name+".bought"] = t.count.String()
		case t.Kind == bytecode.Layer:
			state.Values[t.Name+".count"] = t.count.String()
		case t.reached:
			state.Milestones[t.Name] = t.reachedAt
		}
	}
	for i, r := range s.records {
		if r.kind != bytecode.Invalid {
			state.Records[s.code.Records[i]] = s.format(r.kind, r.value)
		}
	}
	return state
}
