package economy

import (
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A job is a producer whose count is the workers that are assigned to it.
type job struct {
	plain
	crew  *crew
	limit vm.Input
	// assigned is the state. working is less if the workers have fallen since, until the crew is next settled.
	assigned, working num.Number
}

// A crew is the jobs that share one stock of workers, in file order, and the memo of how many each has.
type crew struct {
	memo.Memo
	workers *stock
	jobs    []*job
	busy    num.Number
}

func newJob(p plain) kind { return &job{plain: p, limit: p.m.Input(p.Max, bytecode.None)} }

func (e *Economy) handleJobs() {
	e.m.Action(bytecode.Assign, func(in *bytecode.Instr) {
		e.m.Result = vm.Value{Number: e.At(e.m.Fixeds[in.A]).Assign(e.m.Numbers[in.B])}
	})
}

func (j *job) link() {
	workers := j.e.things[j.Members[0]].stock
	if workers.crew == nil {
		workers.crew = &crew{workers: workers}
		j.e.crews = append(j.e.crews, workers.crew)
	}
	j.crew, workers.crew.jobs = workers.crew, append(workers.crew.jobs, j)
	j.producer = newProducer(j.Thing)
	j.producer.count = j.count
}

// count works out how many each job keeps: the first in the file have theirs first.
func (c *crew) count() {
	m := c.workers.m
	if !c.Valid() {
		at, outer := m.At, m.Begin(&c.Memo)
		c.busy = zero
		for _, j := range c.jobs {
			if m.Depend(&j.changed); j.assigned.IsZero() {
				j.working = zero
				continue
			}
			j.working = bytecode.Lesser(j.assigned, j.most())
			c.busy = c.busy.Add(j.working)
		}
		if !c.workers.reaches(sixtieths(c.busy)) {
			left := bytecode.FloorOf(amountOf(c.workers.heldNow()))
			c.busy = bytecode.Lesser(c.busy, left)
			for _, j := range c.jobs {
				j.working = bytecode.Lesser(j.working, left)
				left = left.Sub(j.working)
			}
		}
		m.End(&c.Memo, outer)
		m.At = at
	}
	m.Depend(&c.Source)
}

// SettleJobs makes lasting what jobs have lost since it was last called.
func (e *Economy) SettleJobs() {
	for _, c := range e.crews {
		c.settle()
	}
}

// layOff follows a loss at once, so that those who come later in the same instant do not inherit the jobs.
func (st *stock) layOff() {
	if st.crew != nil {
		st.crew.settle()
	}
}

func (c *crew) settle() {
	c.count()
	for _, j := range c.jobs {
		if j.working.Cmp(j.assigned) != 0 {
			j.assigned = j.working
			j.touch()
		}
	}
}

// free is how many whole workers, out of an amount, have no job.
func (st *stock) free(amount num.Number) num.Number {
	if st.crew == nil {
		return bytecode.FloorOf(amount)
	}
	st.crew.count()
	return bytecode.Greater(bytecode.FloorOf(amount).Sub(st.crew.busy), zero)
}

func (st *stock) freeSpan(through int64) bytecode.Interval {
	span := st.thing.e.widen(st.thing, bytecode.Amount, st.span(bytecode.Amount, through))
	return bytecode.Interval{Lo: st.free(span.Lo), Hi: st.free(span.Hi)}
}

func (j *job) most() num.Number {
	if !j.limit.Given() {
		return ceiling
	}
	return bytecode.Greater(bytecode.FloorOf(j.limit.Number()), zero)
}

func (j *job) count() num.Number {
	j.crew.count()
	return j.working
}

// movable is how many of a count can be assigned now or, if it is negative, released.
func (j *job) movable(count num.Number) num.Number {
	if count.Sign() < 0 {
		return bytecode.Lesser(bytecode.FloorOf(count.Neg()), j.count()).Neg()
	}
	workers := j.crew.workers
	return bytecode.Lesser(bytecode.FloorOf(count), bytecode.Lesser(workers.free(workers.amount()), j.most().Sub(j.count())))
}

func (t *Thing) job() *job {
	j, isJob := t.kind.(*job)
	if !isJob {
		vm.Fail("%s is %s, not a job", t.Name, t.Kind)
	}
	return j
}

// Assign gives a job as many of a count of workers as are free or, if the count is negative, releases them. It says how many moved.
func (t *Thing) Assign(count num.Number) num.Number {
	j := t.job()
	j.crew.settle()
	moved := j.movable(count)
	if !moved.IsZero() {
		j.assigned = j.assigned.Add(moved)
		j.touch()
	}
	return moved.Abs()
}

// AssignRefusal tells a player why no worker would move, or is nil if some would.
func (t *Thing) AssignRefusal(count num.Number) error {
	switch j := t.job(); {
	case !j.movable(count).IsZero():
		return nil
	case count.Sign() < 0:
		return fmt.Errorf("nobody works as %s", t.Name)
	case j.count().Cmp(j.most()) >= 0:
		return fmt.Errorf("%s is at its max", t.Name)
	default:
		return fmt.Errorf("none of %s is free", j.crew.workers.Name())
	}
}

func (j *job) reset() {
	j.assigned = zero
	j.touch()
	j.producer.reset()
}

func (j *job) read(field bytecode.Field) num.Number {
	switch field {
	case bytecode.Assigned:
		return j.count()
	case bytecode.Output:
		return j.producer.output()
	}
	return j.plain.read(field)
}

func (j *job) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) { return j.steady(field) }

func (j *job) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	saved.Count = j.assigned
	return true
}

func (j *job) restore(saved *snapshot.Thing, _ *snapshot.Index) {
	snapshot.Require(saved.Count.Sign() >= 0, saved.At)
	j.assigned = saved.Count
}

func (j *job) carry(old kind, _ *carry.Match) bool {
	j.assigned = old.(*job).assigned
	return true
}

func (j *job) probe() string { return j.assigned.String() }

func (j *job) report(r *Report) { r.Values[j.qualified()+".assigned"] = j.probe() }

func (j *job) series() (journal.Series, bool) { return j.producer.series(), true }

func (j *job) show(v *view.Run) {
	workers := j.crew.workers
	shown := view.Job{Place: j.place(), Name: j.Name, Assigned: j.probe(), Workers: workers.Name(), Produces: j.producer.into()}
	_ = j.m.Try(func() {
		shown.Free, shown.Open = workers.free(workers.amount()).String(), j.movable(one).Sign() > 0
		if shown.Output = j.producer.output().String(); j.limit.Given() {
			shown.Max = j.most().String()
		}
	})
	v.Jobs = append(v.Jobs, shown)
}
