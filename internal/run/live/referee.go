package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/sim"
	"tickloom/store"
)

var errInRoom = failure.New(failure.Refused, "this run is played in a room, which takes commands only from its seats; stop, cancel and update work here")

// A roomRecord is what is stored of a room, beside its run.
type roomRecord struct {
	lockstep.Settings
	Seats []lockstep.Holder `json:"seats"`
}

func newRoomRecord(settings lockstep.Settings, program *sim.Program) ([]byte, error) {
	settings.Delay = cmp.Or(settings.Delay, lockstep.DefaultDelay)
	if settings.Delay < 1 || settings.Delay > lockstep.MaxDelay {
		return nil, failure.New(failure.Invalid, "a room's delay must be from 1 to %d turns, not %d", lockstep.MaxDelay, settings.Delay)
	}
	return encode(roomRecord{settings, make([]lockstep.Holder, program.Seats())}), nil
}

// A room lets requests and streams share a [lockstep.Room] with its run's goroutine.
type room struct {
	settings lockstep.Settings
	// updates counts the run's. Each opens the room anew.
	updates  int
	mu       sync.Mutex
	protocol *lockstep.Room
	// stirred tells the goroutine that there may be work, and news the streams that there may be events.
	stirred chan struct{}
	news    feed[int]
}

// with calls f under the lock.
func (rm *room) with(f func(*lockstep.Room)) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	f(rm.protocol)
}

// change is with for anyone but the run's goroutine.
func (rm *room) change(f func(*lockstep.Room)) {
	rm.with(f)
	select {
	case rm.stirred <- struct{}{}:
	default:
	}
}

// referee is [run.play] for a run in a room, where time passes only as turns are sealed.
func (r *run) referee() (*result, error) {
	for {
		if final, err := r.openRoom(); !errors.Is(err, errReopen) {
			return final, err
		}
	}
}

// errReopen ends an opening of a room whose session has been replaced.
var errReopen = errors.New("the room must be opened again")

func (r *run) openRoom() (*result, error) {
	var record roomRecord
	if err := json.Unmarshal(r.record.Room, &record); err != nil {
		return nil, err
	}
	if r.room != nil {
		r.room.with(func(p *lockstep.Room) { record.Seats = p.Holders() })
	}
	session := r.host.session
	r.pace.letGo()
	rm := &room{
		settings: record.Settings, updates: r.edition.Number, stirred: make(chan struct{}, 1),
		protocol: lockstep.Open(session, record.Settings, record.Seats, time.Now()),
	}
	r.room = rm
	defer rm.news.close(nil)
	frames, due := time.NewTicker(framePeriod), time.NewTimer(0)
	defer frames.Stop()

	for logged, over := true, false; !over; {
		select {
		case <-due.C:
		case <-rm.stirred:
		case req := <-r.requests:
			answer, fatal := r.answerInRoom(req, logged)
			switch req.answer <- answer; {
			case fatal != nil:
				return r.unloadable(fatal)
			case r.host.session != session:
				return nil, errReopen
			case req.look != nil:
				continue
			}
		case <-r.joined:
			r.publish(true)
		case frame := <-frames.C:
			rm.with(func(p *lockstep.Room) { r.measureRoomLag(p, frame) })
			// A snapshot ahead of the log would have its commands applied twice after a restart.
			if r.compute(func() { r.publish(true) }); logged && r.rest() {
				return nil, nil
			}
			continue
		case <-r.closing.Done():
			return nil, r.shut(logged)
		}
		r.compute(func() {
			rm.with(func(p *lockstep.Room) {
				due.Reset(p.Work(time.Now(), r.logTurn))
				if logged, over = p.Logged(), p.Over(); over {
					p.End(time.Now())
				}
				if p.News() != rm.news.latest() {
					rm.news.set(p.News())
				}
			})
		})
	}
	// Whoever comes later is shown this snapshot.
	r.save()
	return r.finish(), nil
}

func (r *run) answerInRoom(req request, logged bool) (answer, fatal error) {
	switch {
	case req.look != nil:
		req.look(r.host.session)
	case !req.command.Urgent() && req.command.Type != "update":
		answer = errInRoom
	case r.paused:
		answer = errUnsaved(r.whyPaused)
	case req.command.Type == "update":
		r.room.with(func(*lockstep.Room) {
			if settle(r.host.session); !logged || r.host.session.Forwarding() {
				answer = failure.New(failure.Conflict, "the room is in the middle of a turn; try again when its skip has ended")
				return
			}
			answer, fatal = r.updateNow()
		})
	default:
		r.room.with(func(p *lockstep.Room) {
			settle(r.host.session)
			p.Interject(req.command)
			if p.Work(time.Now(), r.logTurn); !p.Logged() {
				answer = errUnsaved(r.whyPaused)
			}
		})
	}
	return answer, fatal
}

func (r *run) logTurn(applied []lockstep.Logged) error {
	commands := make([]store.Command, len(applied))
	for i, c := range applied {
		moment := store.Moment{Commands: r.commands + int64(i) + 1, Time: c.Time, Ticks: c.Ticks, Due: time.Now()}
		commands[i] = store.Command{Moment: moment, JSON: encode(c.Command)}
	}
	err := r.runs.store.Runs.AppendCommands(storing, r.id, commands...)
	if err == nil {
		r.commands += int64(len(commands))
	}
	if err != nil || r.paused {
		r.wrote(err)
	}
	return err
}
