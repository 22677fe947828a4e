package sim

// A SimulationHost ticks the world that is bound to it.
type SimulationHost struct {
	world *WorldData
}

// update runs up to count ticks, and at least one. It ends early when the
// slice of work is used up, or after a tick that interrupts.
func (h *SimulationHost) update(s *Session, count int64) (ran int64) {
	m, network := s.m, s.economy.Network
	first, last := s.ticksRun, m.Tick+count
	s.flows.Interrupted = false
	for {
		through := last
		if s.looker != nil {
			through = min(last, s.look())
		}
		if !network.Planned() {
			s.planning = true
			network.Plan()
			s.planning = false
		}
		nextCraft := s.economy.BeginCrafts()
		if !s.options.NoSkip {
			skipped := s.quietThrough(min(through, nextCraft)-1) - m.Tick
			s.noteSkip(skipped)
			s.ticksRun, m.Tick = s.ticksRun+skipped, m.Tick+skipped
		}
		s.tick(nextCraft)
		if s.flows.Interrupted || m.Tick >= last || m.Work >= s.workLimit {
			return s.ticksRun - first
		}
	}
}

// quietThrough is the last tick, up to a limit, through which nothing happens. It may be the present one.
func (s *Session) quietThrough(limit int64) int64 {
	now, network := s.m.Tick, s.economy.Network
	if limit <= now || s.m.Memos.Stirred || s.flows.Ticking() || !network.Foreseen() {
		return now
	}
	next := min(s.journal.NextSample(), s.flows.NextTimer(), network.NextPayment(), s.economy.NextMove(), s.flows.ForwardEnd())
	return s.m.Memos.QuietThrough(now, min(limit, next-1))
}

// tick runs the steps of one tick. Production is no more than moving the
// clock, since each stock is a function of time.
func (s *Session) tick(nextCraft int64) {
	m := s.m
	m.Tick++
	s.ticksRun++
	m.Work += 8
	m.Renew(0, 0)
	m.Memos.PassTime(m.Tick)
	if network := s.economy.Network; m.Tick >= network.NextPayment() {
		network.PayCycles()
	}
	if m.Tick >= nextCraft {
		s.economy.FinishCrafts()
	}
	if m.Tick >= s.economy.NextMove() {
		s.economy.MovePlayers()
	}
	s.flows.Tick()
	if m.Tick >= s.journal.NextSample() {
		s.journal.Sample(s.economy.Series())
	}
	if s.flows.Holding() {
		s.flows.Conclude()
	}
}
