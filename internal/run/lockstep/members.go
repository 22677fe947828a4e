package lockstep

import (
	"fmt"
	"slices"
	"time"

	"tickloom/internal/failure"
)

const (
	maxMembers = 200
	// maxLag is how many turns a client may fall behind before a snapshot is the quicker way on.
	maxLag = 100
)

// A member is one browser tab, seated or spectating.
type member struct {
	player, name string
	seat         int
	epoch        int64
	// heard is when it last posted or connected, and connected when its latest stream began.
	heard, connected time.Time
	// reached is how many turns it has said it has stepped, or has been sent a snapshot of.
	reached int64

	// stream is its only one, or nil.
	stream        *Stream
	lacksSnapshot bool
	standing
}

// A Stream is how far one connection has got in the room's events.
type Stream struct {
	member *member
	// sent counts the turns that it has had or is spared, and status is the version that it has had.
	sent   int64
	status int
}

func (r *Room) find(player string) *member {
	if at := slices.IndexFunc(r.members, func(m *member) bool { return m.player == player }); at >= 0 {
		return r.members[at]
	}
	return nil
}

func (r *Room) hear(player string, now time.Time) (*member, error) {
	m := r.find(player)
	if m == nil {
		return nil, failure.New(failure.Conflict, "you are not in this room: open its stream first")
	}
	m.heard = now
	return m, nil
}

func (r *Room) admit(player string, now time.Time) *member {
	m := &member{player: player, name: "A spectator", heard: now}
	r.renew(m)
	r.members = append(r.members, m)
	return m
}

func (r *Room) forgetStrays(now time.Time) {
	r.members = slices.DeleteFunc(r.members, func(m *member) bool {
		return m.stream == nil && m.seat == 0 && now.Sub(m.heard) >= awayAfter
	})
}

// Connect opens a player's stream, in place of any other. It resumes after the
// event with lastID if it can, and otherwise begins with a snapshot.
func (r *Room) Connect(player, lastID string, now time.Time) (*Stream, error) {
	m := r.find(player)
	if m == nil && len(r.members) >= maxMembers {
		return nil, failure.New(failure.Refused, "this room has %d people in it, which is its limit", maxMembers)
	}
	if m == nil {
		m = r.admit(player, now)
	}
	if lastID == "" {
		m.standing = standing{}
	}
	r.news++
	m.heard, m.connected, m.stream = now, now, &Stream{member: m, sent: r.referee.turn}
	var opening, turn int64
	_, err := fmt.Sscanf(lastID, "%d.%d", &opening, &turn)
	resumes := err == nil && opening == r.opening && r.oldest() <= turn && turn <= r.referee.turn
	if m.lacksSnapshot = !resumes || m.repairing; resumes {
		m.stream.sent = turn
	}
	return m.stream, nil
}

// Disconnect says that a stream's connection has gone. Its member keeps any seat.
func (r *Room) Disconnect(s *Stream) {
	if s.member.stream == s {
		s.member.stream = nil
	}
}

func (r *Room) eventID(turn int64) string { return fmt.Sprintf("%d.%d", r.opening, turn) }

// oldest is the first turn in the backlog.
func (r *Room) oldest() int64 { return r.referee.turn - int64(len(r.backlog)) }

// Pull gives the events that a stream has yet to send, and whether more may follow.
func (r *Room) Pull(s *Stream) (events []Event, open bool) {
	m := s.member
	switch {
	case m.stream != s:
		return []Event{{Name: ClosedEvent, Data: encode("this room is now open in another tab")}}, false
	case m.dropped:
		return []Event{
			{Name: StatusEvent, Data: r.status},
			{Name: ClosedEvent, Data: encode("this browser keeps parting from the room, even after three repairs; reload to join again")},
		}, false
	}
	if r.needsSnapshot(m) && r.snapshotServes(s) {
		snapshot := *r.snapshot
		// To tell how it differs, a client must first reach the same turn.
		if snapshot.Repair = m.repairing && s.sent >= r.oldest(); snapshot.Repair {
			events = r.turns(s, snapshot.Turn)
		}
		events = append(events, Event{SnapshotEvent, r.eventID(snapshot.Turn), encode(snapshot)})
		s.sent, m.reached, m.restored = snapshot.Turn, snapshot.Turn, snapshot.Turn
		m.lacksSnapshot, m.repairing = false, false
	}
	if !m.lacksSnapshot {
		events = append(events, r.turns(s, r.referee.turn)...)
	}
	if s.status != r.statusVersion {
		s.status, events = r.statusVersion, append(events, Event{Name: StatusEvent, Data: r.status})
	}
	return events, !r.ended
}

func (r *Room) turns(s *Stream, end int64) []Event {
	events := slices.Clone(r.backlog[s.sent-r.oldest() : end-r.oldest()])
	s.sent = end
	return events
}

func (r *Room) needsSnapshot(m *member) bool {
	// Only a client that has been heard from lately is known to be behind, and not merely silent.
	behind := m.reached+maxLag < r.referee.turn && m.heard.After(r.awaited.Add(-nameAfter))
	m.lacksSnapshot = m.lacksSnapshot || m.stream.sent < r.oldest() || behind
	return m.lacksSnapshot
}

func (r *Room) snapshotServes(s *Stream) bool {
	return r.snapshot != nil && r.snapshot.Turn >= max(s.sent, r.oldest())
}

// offerSnapshot takes one if a stream waits for it. It is called between turns.
func (r *Room) offerSnapshot() {
	for _, m := range r.members {
		if m.stream != nil && r.needsSnapshot(m) && !r.snapshotServes(m.stream) {
			r.snapshot = r.takeSnapshot()
			r.news++
		}
	}
}

func (r *Room) takeSnapshot() *Snapshot {
	return &Snapshot{Opening: r.opening, Delay: r.settings.Delay, Turn: r.referee.turn, Data: r.referee.session.Snapshot()}
}

// Ended gives the stream of a room that has ended and is no longer open.
func Ended(snapshot []byte, at time.Duration, holders []Holder) []Event {
	turn, seats := int64(at/TurnSpan), make([]SeatStatus, len(holders))
	for i, holder := range holders {
		seats[i].Name = holder.Name
	}
	return []Event{
		{Name: SnapshotEvent, Data: encode(Snapshot{Turn: turn, Data: snapshot})},
		{Name: StatusEvent, Data: encode(Status{Turn: turn, Started: true, Ended: true, Seats: seats})},
	}
}
