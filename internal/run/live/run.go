package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/store"
)

const (
	framePeriod = 100 * time.Millisecond
	// savePeriod bounds what has to be simulated again after a crash.
	savePeriod  = 30 * time.Second
	retryPeriod = time.Second
	sleepAfter  = time.Minute
	// largeRun is in bytes of memory.
	largeRun = 128 << 20
)

// A run is one that is awake.
type run struct {
	runs *Runs
	id   string
	host *IdleResourceHost
	// closing ends when the server does, or by drop once the run or its project has been deleted.
	closing context.Context
	drop    context.CancelCauseFunc

	// users and lastUse are guarded by the lock of runs.
	users   int
	lastUse time.Time

	requests chan request
	joined   chan struct{}
	// over closes when the run takes no further request, for the reason in whyOver.
	over    chan struct{}
	whyOver error
	feeds

	// The rest belongs to the run's goroutine.
	record   *store.Run
	pace     pace
	commands int64
	held     []request
	nextSave time.Time
	// paused says that the last write failed, with whyPaused.
	paused    bool
	whyPaused error
	// wokenToStop says that the run is to end even if it has no room to wake.
	wokenToStop bool
	// unsaved is why the result of a run that has ended could not be stored.
	unsaved error
	share
	updating
	debugger
	// room is nil unless the run is played in one.
	room *room
}

func newRun(runs *Runs, id string) *run {
	closing, drop := context.WithCancelCause(runs.closing)
	return &run{
		runs: runs, id: id, host: newIdleResourceHost(runs.memory.Lease()), closing: closing, drop: drop, lastUse: time.Now(),
		requests: make(chan request), joined: make(chan struct{}, 1), over: make(chan struct{}), updating: updating{edited: make(chan struct{}, 1)},
	}
}

// live is the run's goroutine.
func (r *run) live() {
	defer r.drop(nil)
	defer r.host.interrupt()
	defer r.host.lease.Release()
	final, err := r.runs.readResult(r.id)
	if final == nil && err == nil {
		final, err = r.play()
	}
	r.leaveShare()
	if final == nil {
		r.runs.forget(r)
		r.leave(err)
		r.closeFeeds(err)
		return
	}
	if final.closing {
		r.showResult(final, ending)
		r.leave(errEnded)
		r.host.End(r.closing)
		r.showResult(final, final.State.Status)
	} else {
		r.showResult(final, final.State.Status)
		r.leave(errEnded)
	}
	r.runs.forget(r)
	r.closeFeeds(nil)
}

func (r *run) leave(why error) {
	r.whyOver = why
	close(r.over)
}

// play runs the session until it ends, which gives a result, or goes to sleep, which gives none.
func (r *run) play() (final *result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a run crashed", "run", r.id, "cause", cause, "stack", string(debug.Stack()))
			final, err = r.lost(fmt.Errorf("the engine crashed: %v", cause)), nil
		}
	}()
	if err := r.joinShare(); err != nil {
		return nil, err
	}
	if err := r.load(); err != nil {
		return r.unloadable(err)
	}
	if r.record.Room != nil {
		return r.referee()
	}
	defer r.hearEdits()()
	frames := time.NewTicker(framePeriod)
	defer frames.Stop()

	for busy := true; r.host.session.Status() == sim.Running; {
		frame, endTurn := r.gather(frames.C, !busy), func() {}
		if frame && !busy && len(r.held) == 0 {
			endTurn = r.awaitTurn()
		}
		if r.closing.Err() != nil {
			return nil, r.shut(true)
		}
		if frame {
			r.measureLag()
		}
		r.compute(func() { busy = !r.paused && r.advance() })
		updated, err := r.follow()
		changed := false
		if err == nil {
			changed, err = r.serve()
		}
		if err != nil {
			return r.unloadable(err)
		}
		if r.host.session.Status() != sim.Running {
			break
		}
		if updated {
			changed, r.nextPage = true, time.Time{}
		}
		if frame || changed {
			r.compute(func() { r.publish(frame) })
		}
		if endTurn(); frame && r.rest() {
			return nil, nil
		}
		busy = busy || changed
	}
	return r.finish(), nil
}

// shut says why the run is closing. Unless it has been deleted, it first saves a run that can be saved.
func (r *run) shut(savable bool) error {
	cause := context.Cause(r.closing)
	if savable && !errors.Is(cause, errDeleted) {
		r.save()
	}
	if failure.Is(cause, failure.NotFound) {
		return cause
	}
	return errClosing
}

// gather takes in what has come since the last piece of work, first waiting for
// something if the run is idle. It reports whether a frame is due.
func (r *run) gather(frames <-chan time.Time, idle bool) (frame bool) {
	if idle {
		select {
		case req := <-r.requests:
			r.held = append(r.held, req)
		case <-r.edited:
			r.stale = true
		case <-r.joined:
			frame = true
		case <-frames:
			frame = true
		case <-r.closing.Done():
		}
	}
	// Each request's sender waits for its answer, so this comes to an end.
	for {
		select {
		case req := <-r.requests:
			r.held = append(r.held, req)
		case <-r.edited:
			r.stale = true
		case <-r.joined:
			frame = true
		case <-frames:
			frame = true
		default:
			return frame
		}
	}
}

// rest saves the run when that is due, and reports whether it has gone to sleep.
func (r *run) rest() bool {
	r.runs.mu.Lock()
	unused := r.unused()
	r.runs.mu.Unlock()
	if unused || !time.Now().Before(r.nextSave) {
		r.save()
	}
	if !unused {
		return false
	}
	// Someone may have come during the write.
	r.runs.mu.Lock()
	defer r.runs.mu.Unlock()
	if !r.unused() {
		return false
	}
	delete(r.runs.awake, r.id)
	return true
}

// storing is the context of the run's reads and writes, which go on while the server closes.
var storing = context.Background()
