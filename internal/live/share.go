package live

import (
	"time"

	"tickloom/internal/cores"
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

// joinShare reads the run's record, and counts the run among its person's unless they have too many.
func (r *run) joinShare() (err error) {
	if r.record, err = r.runs.store.Run(storing, r.id); err != nil {
		return err
	}
	if r.releaseSlot == nil {
		if r.releaseSlot, err = r.runs.slots.Take(r.record.Person); err != nil {
			return err
		}
	}
	r.job, err = r.runs.cores.Begin(r.record.Person, cores.Watched)
	return err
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
	job, _ := rs.cores.Begin(person, cores.Watched) // This pool refuses no job.
	defer job.End()
	if !job.Hold(rs.closing, work) {
		work()
	}
}
