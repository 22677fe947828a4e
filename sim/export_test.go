package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
)

func BeginOnAnotherHost(s *Session) { s.guard(func() { s.beginSimulation(&SimulationHost{}, s.last) }) }

func EndOnAnotherHost(s *Session) { s.guard(func() { s.endSimulation(&SimulationHost{}) }) }

// Work is about how many instructions the session has run.
func Work(s *Session) int64 { return s.m.Work }

// Spread sets how many units go in a batch, and how many workers share a loop.
func Spread(s *Session, batch, workers int) {
	s.flows.Runner.Batch, s.flows.Runner.Workers = batch, workers
}

// Do runs one instruction, and gives what it panics with.
func Do(s *Session, in bytecode.Instr) (recovered any) {
	defer func() { recovered = recover() }()
	s.m.Do(&in)
	return nil
}

// LeaveOfBudget uses up all but one part in so many of the computing that the present tick may take.
func LeaveOfBudget(s *Session, parts int64) {
	s.m.Cost = vm.MaxCost - vm.MaxCost/parts
	s.m.Overlook(vm.MaxWork/parts - vm.MaxWork)
}
