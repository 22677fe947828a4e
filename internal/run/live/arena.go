package live

import (
	"bytes"
	"context"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

// maxUnitsSent is the most units in one "arena" event. A world with more sends a sample.
const maxUnitsSent = 20_000

// arenaOf gives a session's units, or nil if its world has no kind of unit.
func arenaOf(session *sim.Session) *view.Arena {
	arena := &view.Arena{Limit: maxUnitsSent}
	if session.Arena(arena); len(arena.Kinds) == 0 {
		return nil
	}
	return arena
}

// showArena tells watchers of an arena that they do not have yet. Without one, the event holds only the run's id.
func (r *run) showArena(arena *view.Arena) {
	encoded := encode(struct {
		Run string `json:"run"`
		*view.Arena
	}{r.id, arena})
	if !bytes.Equal(encoded, r.arenas.latest()) {
		r.arenas.set(encoded)
	}
}

func (r *run) publishArena() {
	now := time.Now()
	if watched, empty := r.arenas.wanted(); watched && (empty || !now.Before(r.nextArena)) {
		r.showArena(arenaOf(r.host.session))
		r.nextArena = now.Add((1 + pageRest) * time.Since(now))
	}
}

// WatchArena sends a run's "arena" events, up to ten a second, until the run is over or ctx ends.
func (rs *Runs) WatchArena(ctx context.Context, id string, send Sender) error {
	return rs.use(id, func(r *run) error {
		return r.arenas.watch(ctx, r.joined, func(arena []byte) error { return send("arena", arena) })
	})
}

// Unit fills in the fields of a unit, while its run goes on.
func (rs *Runs) Unit(ctx context.Context, id string, unit *view.Unit) error {
	return rs.use(id, func(r *run) error {
		return r.ask(ctx, request{look: func(s *sim.Session) { s.Unit(unit) }})
	})
}
