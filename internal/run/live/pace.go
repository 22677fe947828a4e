package live

import (
	"time"

	"tickloom/sim"
)

// maxBacklog is the most time that a run which cannot keep pace still owes.
const maxBacklog = time.Second

// A pace turns the wall clock into session time.
type pace struct {
	// read is when the clock was last read, and owed is the time up to then that the session has yet to take.
	read time.Time
	owed time.Duration
	// away is how long the run slept, and behind is what remains of that to catch up.
	away, behind time.Duration
	// slow says that time was let go, and the session has not caught up since.
	slow bool
}

// paceFrom starts a pace that owes all the time since due.
func paceFrom(due time.Time) pace {
	now := time.Now()
	away := max(now.Sub(due), 0)
	return pace{read: now, owed: away, away: away, behind: away}
}

// advance gives the session one bounded piece of work, and reports whether there is more.
func (p *pace) advance(session *sim.Session) (busy bool) {
	now := time.Now()
	p.owed += now.Sub(p.read)
	p.read = now
	left, done := session.Advance(p.owed)
	p.behind = max(p.behind-(p.owed-left), 0)
	p.owed = left
	if done {
		p.behind, p.slow = 0, false
	} else if p.owed > p.behind+maxBacklog {
		p.owed = p.behind + maxBacklog
		p.slow = p.behind == 0 && !session.Forwarding()
	}
	return !done
}

// letGo gives up the time that is owed, and any that has passed since.
func (p *pace) letGo() { *p = pace{read: time.Now()} }

// due is when the session's present moment fell due on the wall clock.
func (p *pace) due() time.Time { return p.read.Add(-p.owed) }
