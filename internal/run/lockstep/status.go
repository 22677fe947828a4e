package lockstep

import (
	"bytes"
	"time"

	"tickloom/sim/view"
)

// Status is what everyone in a room is told of it.
type Status struct {
	Turn    int64 `json:"turn"`
	Started bool  `json:"started"`
	Ended   bool  `json:"ended,omitempty"`
	// Unsaved says that the room waits until the server can write.
	Unsaved bool `json:"unsaved,omitempty"`
	// Forward is set while the referee runs a Fast Forward.
	Forward    *view.Forward `json:"forward,omitempty"`
	Seats      []SeatStatus  `json:"seats"`
	Spectators int           `json:"spectators"`
	Desyncs    []*Desync     `json:"desyncs,omitempty"`
}

// SeatStatus is one seat's part of a [Status].
type SeatStatus struct {
	Name    string `json:"name,omitempty"`
	Vacant  bool   `json:"vacant,omitempty"`
	Away    bool   `json:"away,omitempty"`
	Awaited bool   `json:"awaited,omitempty"`
	// Lag is how many turns its player is behind.
	Lag int64 `json:"lag"`
	// Agreed is the last turn on which its player's hash was the referee's.
	Agreed int64 `json:"agreed"`
}

// report holds the status as last published.
type report struct {
	status        []byte
	statusVersion int
	// gist is the status without the figures that change every turn.
	gist       []byte
	nextStatus time.Time
}

// updateStatus publishes news at once, and mere figures once a second.
func (r *Room) updateStatus(now time.Time) {
	status := Status{Started: r.started, Ended: r.ended, Unsaved: !r.Logged(), Desyncs: r.desyncs, Seats: make([]SeatStatus, len(r.seats))}
	if r.referee.session.Forwarding() {
		status.Forward = &view.Forward{}
	}
	stalled := r.stepping == nil && !r.ended && now.Sub(r.awaited) >= nameAfter
	for i := range r.seats {
		s := &r.seats[i]
		status.Seats[i].Vacant = s.vacant(now)
		if s.holder != nil {
			status.Seats[i].Name, status.Seats[i].Away, status.Seats[i].Awaited = s.holder.name, s.away, stalled && r.awaits(s)
		}
	}
	for _, m := range r.members {
		// A tab that takes its stream in brief pieces has none in between.
		if m.seat == 0 && (m.stream != nil || now.Sub(m.connected) < nameAfter) {
			status.Spectators++
		}
	}
	gist := encode(status)
	if bytes.Equal(gist, r.gist) && now.Before(r.nextStatus) {
		return
	}
	r.gist, r.nextStatus = gist, now.Add(time.Second)

	status.Turn = r.referee.turn
	for i, s := range r.seats {
		if s.holder != nil {
			status.Seats[i].Lag, status.Seats[i].Agreed = r.referee.turn-s.holder.reached, s.holder.agreed
		}
	}
	if status.Forward != nil {
		var run view.Run
		r.referee.session.Inspect(&run)
		status.Forward = run.Forward
	}
	if encoded := encode(status); !bytes.Equal(encoded, r.status) {
		r.status = encoded
		r.statusVersion++
	}
}
