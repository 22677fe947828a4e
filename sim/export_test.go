package sim

func BeginOnAnotherHost(s *Session) { s.guard(func() { s.beginSimulation(&SimulationHost{}, s.last) }) }

func EndOnAnotherHost(s *Session) { s.guard(func() { s.endSimulation(&SimulationHost{}) }) }

// Work is about how many instructions the session has run.
func Work(s *Session) int64 { return s.work }

// Spread sets how many units go in a batch, and how many workers share a loop.
func Spread(s *Session, batch, workers int) {
	s.loops.runner.Batch, s.loops.runner.Workers = batch, workers
}
