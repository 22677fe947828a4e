package live

import (
	"time"

	"tickloom/internal/limit/cores"
)

// A run is heavy for heavyFactor times as long as its last piece of work took. So one
// that needs over a fiftieth of a core stays heavy, and one that needs less never is.
const heavyFactor = 50

// A share is what a run takes of its person's limits, and of the processor.
type share struct {
	// releaseSlot is nil until the run has one of its person's slots.
	releaseSlot func()
	job         *cores.Job
	heavyUntil  time.Time
}

// takeSlot counts a run among a person's and the server's, unless either has too many.
func (rs *Runs) takeSlot(person string) (release func(), err error) {
	own, err := rs.slots.Take(person)
	if err != nil {
		return nil, err
	}
	shared, err := rs.serverSlots.Take("")
	if err != nil {
		own()
		return nil, err
	}
	return func() { own(); shared() }, nil
}

// joinShare reads the run's record, and counts the run among its person's unless they have too many.
func (r *run) joinShare() (err error) {
	if r.record, err = r.runs.store.Runs.Get(storing, r.id); err != nil {
		return err
	}
	if r.releaseSlot == nil {
		if r.releaseSlot, err = r.runs.takeSlot(r.record.Person); err != nil {
			return err
		}
	}
	r.job = r.runs.cores.Admit(r.record.Person, cores.Watched)
	return nil
}

func (r *run) leaveShare() {
	if r.releaseSlot != nil {
		r.releaseSlot()
	}
	if r.job != nil {
		r.job.End()
	}
}

// compute does a piece of the run's work. A heavy run first waits its turn on its
// person's share of the cores, and a light one waits for nothing.
func (r *run) compute(work func()) {
	timed := func() {
		began := time.Now()
		work()
		if until := began.Add((1 + heavyFactor) * time.Since(began)); until.After(r.heavyUntil) {
			r.heavyUntil = until
		}
	}
	// Once the session has been interrupted, what is left of its work is short.
	if !time.Now().Before(r.heavyUntil) || !r.job.Hold(r.host.life, timed) {
		timed()
	}
}

// inTurn does work on a person's share of the cores, or at once if the server is closing.
func (rs *Runs) inTurn(person string, work func()) {
	job := rs.cores.Admit(person, cores.Watched)
	defer job.End()
	if !job.Hold(rs.closing, work) {
		work()
	}
}
