package units

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

const (
	// workerLoad is the least work, in steps of one unit, that is worth waking another core for.
	workerLoad = 100_000
	// sharesEach is how many shares there are for each worker, so that one that is slow holds no one up.
	sharesEach = 8
)

// A Host is the session's own machine, which knows the world outside the units.
type Host interface {
	// Registers gives the banks on which Do works.
	Registers() ([]num.Fixed, []num.Number)
	// Do runs one instruction, and gives its fault.
	Do(in *bytecode.Instr) error
	// Seed gives a new seed for a place that calls random.
	Seed(place int32) uint64
	// Afford says why the run may not have so many bytes more.
	Afford(bytes int64) error
	// Visit notes that a flow has passed a node.
	Visit(site bytecode.SiteID)
}

// A Fault says why a loop has failed, and for which unit first, unless it is for none.
type Fault struct {
	Err  error
	Site bytecode.SiteID
	Unit num.Fixed
}

// A Runner runs the loops of one session, and keeps its buffers from one to the next.
type Runner struct {
	// Batch is the most units in a batch, and Workers how many share a loop. Zero
	// leaves each to the runner. Neither changes any outcome.
	Batch, Workers int

	ctx     context.Context
	host    Host
	hosting sync.Mutex

	// The rest is about the loop that is running.
	kernel *Kernel
	store  *Store
	table  *Table
	batch  int
	// singly is the row from which batches are of one unit.
	singly int
	budget Expense
	// values and faults hold the kernel's inputs and the faults of its hoisted instructions, by seat.
	values []seatValues
	faults [][bytecode.MaxSeats + 1]error
	faulty bool
	seeds  []uint64
	// before holds, as they were, the columns that units both write of themselves and read of others.
	before [][]num.Fixed

	// answers holds each poll's, by row. While there are canvasses, workers take those and not shares.
	answers   [][]num.Fixed
	canvasses []canvass

	workers []*worker
	shares  []share
	taken   atomic.Int32
	failed  atomic.Bool
	// told adds up the turns of all shares, and cost what their steps cost, both a little behind them.
	told, cost atomic.Int64
	// exhausted is set by a fault of the whole loop.
	exhausted atomic.Pointer[error]
	// spawns counts the units that are to be made, so that too many are refused before they fill the memory.
	spawns  atomic.Int64
	running sync.WaitGroup
}

type seatValues struct {
	fixeds  [bytecode.MaxSeats + 1]num.Fixed
	numbers [bytecode.MaxSeats + 1]num.Number
}

// A share is a range of rows, and what running them has come to.
type share struct {
	start, end int
	journal    journal
	effects    []effect
	// told is how many of its turns are in the runner's sum.
	turns, told int64
	// The padding keeps workers out of each other's cache lines.
	_ [64]byte
}

// NewRunner makes a runner whose loops end early, changing nothing, once ctx has.
func NewRunner(ctx context.Context, host Host) *Runner { return &Runner{ctx: ctx, host: host} }

// Run runs a loop, and gives how much of a budget it took: a turn for each one of a loop in
// its body, and more for each write to be applied. After a fault the units are as they were.
func (r *Runner) Run(k *Kernel, s *Store, budget Expense) (spent Expense, fault *Fault) {
	for _, t := range s.Tables {
		t.compact()
	}
	r.kernel, r.store, r.table, r.budget = k, s, s.Tables[k.layout.Ordinal], budget
	if r.table.rows == 0 {
		return spent, nil
	}
	if err := r.afford(0); err != nil {
		return spent, &Fault{Err: err}
	}
	r.hoist()
	r.prepare()
	batch, workers := width, r.Workers
	if r.Batch > 0 {
		batch = min(r.Batch, width)
	}
	if workers <= 0 {
		workers = int(max(min(int64(r.table.rows)*int64(k.weight)/workerLoad, int64(runtime.GOMAXPROCS(0)), laneBytes/k.workerBytes()), 1))
	}
	r.exhausted.Store(nil)
	r.cost.Store(k.hoistCost)
	if r.poll(workers); r.exhausted.Load() != nil {
		return spent, &Fault{Err: *r.exhausted.Load()}
	}
	polled := r.cost.Load()
	if spent.Turns = r.spread(batch, r.table.rows, workers); r.failed.Load() || spent.Turns > budget.Turns {
		return Expense{}, r.blame(batch, workers, polled)
	}
	if err := r.afford(spent.Turns); err != nil {
		r.abandon()
		return Expense{}, &Fault{Err: err}
	}
	switch {
	case k.written[bytecode.OwnerColumn]:
		s.recount(r.table)
	case k.written[bytecode.XColumn]:
		r.table.version++
	}
	spent.Cost = r.cost.Load()
	return spent, r.apply()
}

// blame takes back a loop that has failed, and finds the lowest unit with a fault, whatever the batches were. A batch
// stops at the first fault in any lane. So one worker finds the first batch that fails, and then takes that a unit at a time.
func (r *Runner) blame(batch, workers int, polled int64) *Fault {
	defer r.abandon()
	again := func(singly int) {
		if r.exhausted.Load() == nil {
			r.abandon()
			r.cost.Store(polled)
			r.spread(batch, singly, 1)
		}
	}
	if workers > 1 {
		again(r.table.rows)
	}
	if again(r.workers[0].row); r.exhausted.Load() != nil {
		return &Fault{Err: *r.exhausted.Load()}
	}
	return r.workers[0].explain()
}

// hoist has the host work out what units share, for each seat that has any.
func (r *Runner) hoist() {
	k := r.kernel
	fixeds, numbers := r.host.Registers()
	r.values, r.faults, r.faulty = resized(r.values, len(k.inputs)), resized(r.faults, len(k.hoisted)), false
	first := -1
	for seat, count := range &r.table.owned {
		if count == 0 {
			continue
		}
		fixeds[k.Own+bytecode.OwnerColumn] = num.Fixed(seat) * num.One
		for i, h := range k.hoisted {
			if first < 0 || h.bySeat {
				r.faults[i][seat] = r.host.Do(h.Instr)
			} else {
				r.faults[i][seat] = r.faults[i][first]
			}
			if r.faults[i][seat] != nil {
				r.faulty = true
				r.zero(h.Instr)
			}
		}
		for i, in := range k.inputs {
			at := seat
			if !in.bySeat {
				at = 0
			}
			if in.Type == bytecode.Number {
				r.values[i].numbers[at] = numbers[in.Reg]
			} else {
				r.values[i].fixeds[at] = fixeds[in.Reg]
			}
		}
		first = seat
	}
}

// zero clears the result of an instruction that has faulted, so that those that read it do no harm.
func (r *Runner) zero(in *bytecode.Instr) {
	fixeds, numbers := r.host.Registers()
	_, writes := r.kernel.program.Operands(in)
	for _, o := range writes {
		if o.Type == bytecode.Number {
			numbers[o.Reg] = num.Number{}
		} else {
			fixeds[o.Reg] = 0
		}
	}
}

// prepare makes all that workers will read, so that they write nothing but their own rows.
func (r *Runner) prepare() {
	k := r.kernel
	r.seeds = resized(r.seeds, len(k.draws))
	for i, place := range k.draws {
		r.seeds[i] = r.host.Seed(place)
	}
	for _, q := range k.queries {
		for seat := range bytecode.MaxSeats + 1 {
			r.store.eachGrid(q, seat, func(*grid) {})
		}
	}
	for _, t := range r.store.Tables {
		if k.followsRefs && len(t.heads) == 0 {
			t.index()
		}
	}
	for len(r.before) < len(k.written) {
		r.before = append(r.before, nil)
	}
	for column, written := range k.written {
		if r.before[column] = r.before[column][:0]; written && k.peeked[column] {
			r.before[column] = append(r.before[column], r.table.columns[column][:r.table.rows]...)
		}
	}
}

// spread deals the rows out in shares, and runs them.
func (r *Runner) spread(batch, singly, workers int) (spent int64) {
	batches, count := (r.table.rows+batch-1)/batch, 1
	if workers > 1 {
		count = min(workers*sharesEach, batches)
	}
	for cap(r.shares) < count {
		r.shares = append(r.shares[:cap(r.shares)], share{})
	}
	r.batch, r.singly, r.shares = batch, singly, r.shares[:count]
	for i := range r.shares {
		s := &r.shares[i]
		s.start, s.end = i*batches/count*batch, min((i+1)*batches/count*batch, r.table.rows)
		s.journal.forget()
		// Room for what a usual tick needs spares the buffers a long run of small growths.
		rows := s.end - s.start
		s.effects, s.journal.spans = slices.Grow(s.effects[:0], rows/16), slices.Grow(s.journal.spans, rows/4)
		s.turns, s.told = 0, 0
	}
	r.dispatch(workers)
	for _, w := range r.workers[:workers] {
		for i, visited := range w.visited {
			if visited {
				r.host.Visit(r.kernel.sites[i])
			}
		}
	}
	for i := range r.shares {
		spent += r.shares[i].turns
	}
	return spent
}

// dispatch sets some workers going, one of them on this goroutine, and waits for them all.
func (r *Runner) dispatch(workers int) {
	for len(r.workers) < workers {
		r.workers = append(r.workers, newWorker(r))
	}
	r.taken.Store(0)
	r.told.Store(0)
	r.spawns.Store(0)
	r.failed.Store(false)
	r.running.Add(workers)
	for _, w := range r.workers[1:workers] {
		go w.start()
	}
	r.workers[0].start()
	r.running.Wait()
}

// undo takes back what the units have written of themselves.
func (r *Runner) undo() {
	for i := range r.shares {
		r.shares[i].journal.undo(r.store)
	}
}

// abandon undoes a run that has failed, and lets go of its buffers, which may hold a whole budget of writes.
func (r *Runner) abandon() {
	r.undo()
	r.shares = nil
	for _, w := range r.workers {
		w.share, w.sorted = nil, nil
	}
}

// apply has the host do the loop's other writes, in the order of the units that made them.
func (r *Runner) apply() *Fault {
	fixeds, numbers := r.host.Registers()
	spawned := r.store.begin()
	defer func() { r.store.applying = false }()
	for i := range r.shares {
		for j := range r.shares[i].effects {
			e := &r.shares[i].effects[j]
			for n, a := range e.step.reads {
				if a.Type == bytecode.Number {
					numbers[a.Reg] = e.number
				} else {
					fixeds[a.Reg] = e.fixeds[n]
				}
			}
			if err := r.host.Do(e.step.Instr); err != nil {
				r.undoApplied(spawned)
				return &Fault{err, e.step.Site, r.table.At(bytecode.RefColumn, int(e.row))}
			}
		}
	}
	return nil
}

func (r *Runner) undoApplied(spawned int64) {
	r.store.rollBack(spawned)
	r.undo()
	r.store.recount(r.table)
}
