package lockstep

import (
	"time"

	"tickloom/sim"
)

const (
	// nameAfter is how long a turn waits before the page says for whom.
	nameAfter = time.Second
	awayAfter = 10 * time.Second
	// maxBacklog is how many turns are kept for streams that resume.
	maxBacklog = 600
)

// A Logged is a command that the referee has applied, and where.
type Logged struct {
	sim.Command
	sim.Position
}

// A Room collects its seats' inputs, locks them into turns, and steps them on
// its own session as referee. Only [Room.Work], [Room.Interject] and [Room.End]
// touch that session. It is not safe for concurrent use.
type Room struct {
	settings Settings
	opening  int64
	epochs   int64
	seats    []seat
	members  []*member
	// paced holds the commands of a host with no seat, for the next turn.
	paced   []sim.Command
	started bool
	ended   bool

	referee replica
	// stepping is the turn that is sealed and has yet to go out.
	stepping *step
	unlogged []Logged
	// sealed counts the turns that are sealed.
	sealed int64
	// due is the earliest time for the next turn, and awaited when the room began to wait for it.
	due, awaited time.Time

	// backlog holds the latest turns to have gone out.
	backlog  []Event
	snapshot *Snapshot
	checks   []Check
	desyncs  []*Desync
	report
	news int
}

type step struct {
	sealed time.Time
	// turn is nil for the work that a session has left over when the room opens.
	turn *Turn
	// forwarded says that a Fast Forward or a fault fell in it, which clients are spared. A fault may be for want of the server's memory.
	forwarded bool
	done      bool
}

// Open makes a room around a session, with one seat for each holder.
func Open(session *sim.Session, settings Settings, holders []Holder, now time.Time) *Room {
	turn := int64(session.Position().Time / TurnSpan)
	r := &Room{
		settings: settings, opening: now.UnixMicro(), epochs: now.UnixMicro(), seats: make([]seat, len(holders)), started: turn > 0,
		referee: replica{session: session, turn: turn}, stepping: &step{}, sealed: turn,
	}
	for i, holder := range holders {
		if holder.Player != "" {
			r.seat(r.admit(holder.Player, now), i+1, holder.Name)
		}
	}
	return r
}

// Work does what is due, and says how soon it must be called again if nothing
// else happens. No turn goes out until log has taken its commands.
func (r *Room) Work(now time.Time, log func([]Logged) error) (wait time.Duration) {
	if r.stepping == nil && r.lock(now) {
		r.seal(now)
	}
	s := r.stepping
	if s != nil && !s.done && len(r.unlogged) == 0 {
		s.done = r.referee.work(r.tried)
		s.forwarded = s.forwarded || r.referee.session.Forwarding() || r.referee.session.Status() == sim.Failed
	}
	if len(r.unlogged) > 0 && log(r.unlogged) == nil {
		r.unlogged = nil
	}
	if s != nil && s.done && len(r.unlogged) == 0 {
		r.release(now)
	}
	if r.stepping == nil {
		r.offerSnapshot()
	}
	r.forgetStrays(now)
	r.updateStatus(now)

	switch {
	case len(r.unlogged) > 0:
		return time.Second
	case s != nil:
		return 0
	case now.Before(r.due):
		return r.due.Sub(now)
	}
	return TurnSpan
}

func (r *Room) tried(command sim.Command, refusal error) {
	if refusal == nil {
		r.unlogged = append(r.unlogged, Logged{command, r.referee.session.Position()})
	}
}

// News rises whenever a stream may have more to pull.
func (r *Room) News() int { return r.news + r.statusVersion }

// Stepping is how long the members have waited for a turn that is sealed, and 0 if there is none.
func (r *Room) Stepping(now time.Time) time.Duration {
	if r.stepping == nil || r.stepping.turn == nil {
		return 0
	}
	return now.Sub(r.stepping.sealed)
}

// Logged reports whether the log has every command that the session has had.
func (r *Room) Logged() bool { return len(r.unlogged) == 0 }

// Over reports whether the run has ended, and the room has nothing left to step or to log.
func (r *Room) Over() bool {
	return r.stepping == nil && r.Logged() && r.referee.session.Status() != sim.Running
}

// lock reports whether the next turn can be sealed, and gives up on seats that have kept it waiting too long.
func (r *Room) lock(now time.Time) bool {
	if !r.started || r.referee.session.Status() != sim.Running {
		r.awaited = now
		return false
	}
	present, missing := 0, 0
	for i := range r.seats {
		s := &r.seats[i]
		if r.awaits(s) && !r.settings.Strict && now.Sub(r.awaited) >= awayAfter {
			s.away = true
		}
		if r.awaits(s) {
			missing++
		}
		if s.present() {
			present++
		}
	}
	if present == 0 {
		r.awaited = now
	}
	return present+len(r.paced) > 0 && missing == 0 && !now.Before(r.due)
}

func (r *Room) awaits(s *seat) bool { return r.started && s.present() && s.next <= r.sealed }

func (r *Room) seal(now time.Time) {
	turn := &Turn{Turn: r.sealed}
	for i := range r.seats {
		turn.Commands = append(turn.Commands, r.seats[i].take(i+1, r.sealed)...)
	}
	turn.Commands, r.paced = append(turn.Commands, r.paced...), nil
	r.sealed++
	r.stepping = &step{turn: turn, sealed: now}
	r.referee.begin(*turn)
	// A late turn is made up for, but a long wait is not.
	if r.due = r.due.Add(TurnSpan); r.due.Before(now) {
		r.due = now
	}
}

// release lets the members have the turn that the referee has stepped.
func (r *Room) release(now time.Time) {
	s := r.stepping
	r.stepping, r.awaited = nil, now
	if s.turn == nil {
		return
	}
	r.referee.turn++
	r.news++
	r.backlog = append(r.backlog, Event{TurnEvent, r.eventID(r.referee.turn), encode(s.turn)})
	r.backlog = r.backlog[max(len(r.backlog)-maxBacklog, 0):]
	if s.forwarded {
		r.backlog = nil
	}
	if r.referee.turn%checkPeriod == 0 {
		r.checks = append(r.checks, Check{r.referee.turn, r.referee.session.Hash()})
		r.checks = r.checks[max(len(r.checks)-maxBacklog/checkPeriod, 0):]
	}
}

// Interject applies a stop or a cancel, which cannot wait for a turn because
// turns pause during a Fast Forward. Clients get its outcome as a snapshot.
func (r *Room) Interject(command sim.Command) {
	if command.Type == "stop" || r.referee.session.Forwarding() {
		r.tried(command, r.referee.session.Apply(command))
	}
}

// End is for a room that is [Room.Over]. Each member's stream then closes once it has had the rest.
func (r *Room) End(now time.Time) {
	r.ended = true
	r.snapshot = r.takeSnapshot()
	if r.referee.session.Status() != sim.Finished {
		for _, m := range r.members {
			m.lacksSnapshot = true
		}
	}
	r.updateStatus(now)
}
