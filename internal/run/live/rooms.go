package live

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/sim"
)

// inRoom calls f with a run's room, which stays awake meanwhile.
func (rs *Runs) inRoom(ctx context.Context, id string, f func(*room) error) error {
	return rs.use(id, func(r *run) error {
		var rm *room
		if err := r.ask(ctx, request{look: func(*sim.Session) { rm = r.room }}); err != nil {
			return err
		}
		if rm == nil {
			return failure.New(failure.NotFound, "there is no room %q", id)
		}
		return f(rm)
	})
}

// Attend sends a player the events of a room, from after the one with lastID, until the room or ctx ends.
// A player whose project has had another count of updates than the room's is only told so.
func (rs *Runs) Attend(ctx context.Context, id, player, lastID string, updates int, send func([]lockstep.Event) error) error {
	err := rs.inRoom(ctx, id, func(rm *room) (err error) {
		if updates != rm.updates {
			return send([]lockstep.Event{{Name: lockstep.UpdatedEvent, Data: encode(rm.updates)}})
		}
		var stream *lockstep.Stream
		if rm.change(func(p *lockstep.Room) { stream, err = p.Connect(player, lastID, time.Now()) }); err != nil {
			return err
		}
		defer rm.change(func(p *lockstep.Room) { p.Disconnect(stream) })
		return rm.news.watch(ctx, nil, func(int) error {
			var events []lockstep.Event
			var open bool
			rm.with(func(p *lockstep.Room) { events, open = p.Pull(stream) })
			if err := send(events); err != nil || open {
				return err
			}
			return io.EOF
		})
	})
	if errors.Is(err, io.EOF) {
		return nil
	}
	if !ended(err) {
		return err
	}
	final, err := rs.store.Runs.LatestSnapshot(ctx, id)
	if err != nil {
		return err
	}
	if final == nil {
		return errEnded
	}
	run, err := rs.store.Runs.Get(ctx, id)
	if err != nil {
		return err
	}
	var record roomRecord
	if err := json.Unmarshal(run.Room, &record); err != nil {
		return failure.New(failure.NotFound, "there is no room %q", id)
	}
	return send(lockstep.Ended(final.Data, final.Time, record.Seats))
}

// Post hands a room a player's inputs and hash. Past the limit on disk the inputs count, but as empty.
func (rs *Runs) Post(ctx context.Context, id, player string, host bool, post lockstep.Post) (receipt lockstep.Receipt, err error) {
	var full error
	if slices.ContainsFunc(post.Inputs, func(input []json.RawMessage) bool { return len(input) > 0 }) {
		if full = rs.store.Runs.CheckDisk(ctx, id); failure.Is(full, failure.OverLimit) {
			post.Inputs = make([][]json.RawMessage, len(post.Inputs))
		} else if full != nil {
			return receipt, full
		}
	}
	err = rs.inRoom(ctx, id, func(rm *room) (err error) {
		rm.change(func(p *lockstep.Room) { receipt, err = p.Post(player, host, post, time.Now()) })
		return err
	})
	if full != nil {
		receipt.Refused = append(receipt.Refused, full.Error())
	}
	return receipt, err
}

// Sit moves a player to a seat of a room, or to none if that is 0.
func (rs *Runs) Sit(ctx context.Context, id, player string, seat int, name string) error {
	return rs.inRoom(ctx, id, func(rm *room) (err error) {
		rm.change(func(p *lockstep.Room) {
			if err = p.Sit(player, seat, name, time.Now()); err == nil {
				err = rs.store.Runs.SaveRoom(storing, id, encode(roomRecord{rm.settings, p.Holders()}))
			}
		})
		return err
	})
}

// StartTurns begins the game in a room.
func (rs *Runs) StartTurns(ctx context.Context, id, player string) error {
	return rs.inRoom(ctx, id, func(rm *room) (err error) {
		rm.change(func(p *lockstep.Room) { err = p.Start(player, time.Now()) })
		return err
	})
}

// Pace puts a skip or a playspeed of a room's host in its next turn.
func (rs *Runs) Pace(ctx context.Context, id string, command sim.Command) error {
	if err := rs.store.Runs.CheckDisk(ctx, id); err != nil {
		return err
	}
	return rs.inRoom(ctx, id, func(rm *room) (err error) {
		rm.change(func(p *lockstep.Room) { err = p.Pace(command) })
		return err
	})
}
