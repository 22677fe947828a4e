package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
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
	// Played holds the ticks that the player had played by then, in a world with a Player.
	Played map[string]int64 `json:"played,omitempty"`
	Error  *Fault           `json:"error,omitempty"`
}

// State reads the run.
func (s *Session) State() State {
	report := s.economy.Report()
	state := State{
		Status: s.status, Ticks: s.m.Tick, Hash: s.Hash(), Error: s.fault,
		Values: report.Values, Records: map[string]string{}, Milestones: report.Milestones, Played: report.Played,
	}
	for _, r := range s.records() {
		state.Records[r.Name] = r.Value
	}
	return state
}

// Values is [State.Values] alone, which spares the work of the hash.
func (s *Session) Values() map[string]string { return s.economy.Report().Values }

// records lists those that the run has made.
func (s *Session) records() []view.Value {
	list := []view.Value{}
	for i, r := range s.flows.Records {
		if r.Type != bytecode.Invalid {
			list = append(list, view.Value{Name: s.code.Records[i], Value: s.economy.Format(r)})
		}
	}
	return list
}
