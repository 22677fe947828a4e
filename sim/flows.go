package sim

import "tickloom/sim/view"

// Flows reads what the last world's things hold and move, with the program whose ids name them.
func (s *Session) Flows() (view.Flows, *Program) {
	if s.last == nil {
		return view.Flows{}, s.program
	}
	// Reading moves the place of the next fault, which a look must leave alone.
	at := s.m.At
	defer func() { s.m.At = at }()
	return view.Flows{Graph: s.code.Scripts[s.last.script].Graph, Ticks: s.m.Tick, Things: s.economy.Flows(), Given: s.givenParameters()}, s.program
}
