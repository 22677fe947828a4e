package lockstep

import (
	"fmt"
	"slices"
)

// maxDesyncs is how many of the latest the status lists.
const maxDesyncs = 8

// A Desync is one time that a client's hash was not the referee's.
type Desync struct {
	Turn int64  `json:"turn"`
	Who  string `json:"who"`
	// Repair counts the client's repairs, this one included. It is 0 if the client has had too many, and was put out.
	Repair int `json:"repair"`
	// Difference is the client's report, once it has made one.
	Difference *Difference `json:"difference,omitempty"`
}

// standing is how a member's session compares with the referee's.
type standing struct {
	// checked is the turn of its latest check, and agreed that of the latest that matched.
	checked, agreed int64
	// restored is the turn of its last snapshot. Checks up to there are of a session that it no longer has.
	restored  int64
	repairs   int
	repairing bool
	dropped   bool
	desync    *Desync
}

// judge compares a post's hash with the referee's, and files its report.
func (r *Room) judge(m *member, post Post) {
	if d := post.Difference; d != nil && m.desync != nil && m.desync.Difference == nil && d.Turn >= m.desync.Turn {
		clip := func(text string) string { return fmt.Sprintf("%.200s", text) }
		m.desync.Difference = &Difference{d.Turn, clip(d.Name), clip(d.Referee), clip(d.Client)}
	}
	if post.Check == nil || post.Check.Turn <= m.checked {
		return
	}
	at := slices.IndexFunc(r.checks, func(c Check) bool { return c.Turn == post.Check.Turn })
	if at < 0 {
		return
	}
	m.checked = post.Check.Turn
	switch {
	case m.repairing || m.dropped || m.checked <= m.restored:
	case r.checks[at] == *post.Check:
		m.agreed = m.checked
	default:
		r.repair(m)
	}
}

func (r *Room) repair(m *member) {
	m.desync = &Desync{Turn: m.checked, Who: m.name}
	r.desyncs = append(r.desyncs, m.desync)
	r.desyncs = r.desyncs[max(len(r.desyncs)-maxDesyncs, 0):]
	if m.repairs == maxRepairs {
		m.dropped = true
		r.stand(m)
		return
	}
	m.repairs++
	m.desync.Repair, m.repairing, m.lacksSnapshot = m.repairs, true, true
}
