package sim

import (
	"container/heap"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// Restore carries a run on from a snapshot of the same project. The seed and
// the parameters come from the snapshot, and not from the options.
func Restore(ctx context.Context, program *Program, data []byte, options Options) (*Session, error) {
	var saved snapshot
	err := json.Unmarshal(data, &saved)
	if saved.Version > snapshotVersion {
		return nil, fmt.Errorf("the snapshot has version %d, and this Tickloom reads up to %d; use a newer one", saved.Version, snapshotVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	options.Seed = saved.Pace.Seed
	r := newRestorer(newSession(ctx, program, options))
	if err := r.try(func() { r.restore(&saved) }); err != nil {
		return nil, fmt.Errorf("the snapshot does not fit this project: %w", err)
	}
	return r.Session, nil
}

// A restorer turns a snapshot's keys back into a program's indexes.
type restorer struct {
	*Session
	sites  map[string]bytecode.SiteID
	ids    map[string]bytecode.ThingID
	slotAt map[string]int32
}

func newRestorer(s *Session) restorer {
	r := restorer{s, map[string]bytecode.SiteID{}, map[string]bytecode.ThingID{}, map[string]int32{}}
	for i, site := range s.code.Sites {
		r.sites[site.Key] = bytecode.SiteID(i)
	}
	for id := 1; id < len(s.code.Things); id++ {
		r.ids[s.keyOf(s.code.Things[id].Site)] = bytecode.ThingID(id)
	}
	for i := range s.code.Slots {
		r.slotAt[s.slotKey(int32(i))] = int32(i)
	}
	return r
}

func (r restorer) require(fits bool, key string) {
	if !fits {
		r.fail("nothing matches %s", key)
	}
}

func lookUp[T any](r restorer, index map[string]T, key string) T {
	found, known := index[key]
	r.require(known, key)
	return found
}

func (r restorer) indexIn(list []string, key string) int {
	i := slices.Index(list, key)
	r.require(i >= 0, key)
	return i
}

func (r restorer) thing(key string) *thing {
	t := r.things[lookUp(r, r.ids, key)]
	r.require(t != nil, key)
	return t
}

func (r restorer) item(key string) *thing {
	t := r.thing(key)
	r.require(t.sale != nil, key)
	return t
}

func (r restorer) parse(t bytecode.Type, text string) (v value) {
	var err error
	switch {
	case t == bytecode.Invalid || t == bytecode.Ref && text == "":
	case t == bytecode.Number:
		v.number, err = num.Parse(text)
	case t == bytecode.Text:
		v.x = num.Fixed(r.indexIn(r.code.Texts, text))
	case t == bytecode.Ref && text[0] == '#':
		_, err = fmt.Sscan(text[1:], (*int64)(&v.x))
		r.require(bytecode.IsUnit(v.x), text)
	case t == bytecode.Ref:
		v.x = num.Fixed(lookUp(r, r.ids, text))
	case t == bytecode.Vec:
		_, err = fmt.Sscan(text, (*int64)(&v.x), (*int64)(&v.y))
	default:
		_, err = fmt.Sscan(text, (*int64)(&v.x))
	}
	r.require(err == nil, text)
	return v
}

func (r restorer) record(saved savedValue) record {
	t := bytecode.Type(r.indexIn(savedTypes, saved.Type))
	return record{t, r.parse(t, saved.Value)}
}

func (r restorer) output(saved savedValue) output {
	slot := lookUp(r, r.slotAt, saved.At)
	return output{slot, r.parse(r.code.Slots[slot].Type, saved.Value)}
}

func (r restorer) restore(saved *snapshot) {
	state := &saved.State
	r.require(saved.Version == snapshotVersion && len(state.Parameters) == len(r.code.Parameters), "its version and parameters")
	for _, p := range state.Parameters {
		t := &r.code.Things[lookUp(r, r.ids, p.At)]
		r.require(t.Kind == bytecode.Parameter, p.At)
		r.numbers[t.Reg] = r.parse(bytecode.Number, p.Value).number
	}
	r.restoreWorld(state)
	r.restoreUnits(state.Units)
	r.seating.changes = state.Seats
	for i := range state.Things {
		r.restoreThing(&state.Things[i])
	}
	for _, kept := range state.Outputs {
		o := r.output(kept)
		r.slots[o.slot] = slot{value: o.value, set: true}
	}
	for _, kept := range state.Records {
		r.records[r.indexIn(r.code.Records, kept.At)] = r.record(kept)
	}
	for _, draw := range state.Draws {
		r.draws[r.indexIn(r.code.Draws, draw.At)] = drawCount{r.ticks(), draw.Count}
	}
	r.restoreEvents(state)
	for i := range state.Flows {
		r.restoreFlow(&state.Flows[i], &saved.Pace)
	}
	r.restorePace(&saved.Pace)
	r.restoreJournal(&saved.Journal)
}

func (r restorer) restoreWorld(state *savedState) {
	if state.Host {
		r.properties.host = &SimulationHost{}
	}
	if saved := state.World; saved != nil {
		script := slices.IndexFunc(r.code.Scripts, func(script bytecode.Script) bool { return script.Graph == saved.Graph })
		r.require(script > bytecode.IdleScript && saved.Tick >= 0 && saved.Tick <= never, saved.Graph)
		w := r.newWorld(int32(script))
		if w.serial, w.tick, w.disposed = saved.Serial, saved.Tick, saved.Disposed; w.disposed {
			r.blackboard.world = nil
		}
	}
	if state.Bound {
		r.beginSimulation(nil, r.last)
	}
}

func (r restorer) restoreThing(saved *savedThing) {
	t := r.thing(saved.At)
	r.require((t.stock != nil) == (saved.Stock != nil) && (t.Cycle != 0) == (saved.Clock != nil), saved.At)
	t.value, t.start, t.count = r.parse(t.Type, saved.Value), r.parse(t.startType(), saved.Start), saved.Count
	if saved.Reached != nil {
		t.reached, t.reachedAt = true, *saved.Reached
	}
	if saved.Clock != nil {
		t.producer.clock = *saved.Clock
	}
	if st, from := t.stock, saved.Stock; st != nil {
		st.anchor, st.base, st.earned, st.lifetime = from.Anchor, from.Base, from.Earned, from.Lifetime
		st.course = course{rate: from.Rate, gain: from.Gain, capped: from.Cap != nil, folds: from.Rate.Sign() >= 0}
		if from.Cap != nil {
			st.course.cap = *from.Cap
		}
		for _, p := range from.Payments {
			st.course.payments = append(st.course.payments, payment{clock: p.Clock, each: p.Each})
			st.course.folds = st.course.folds && p.Each.Sign() > 0
		}
		st.countPaid()
		st.held(t.world.tick) // a stock that cannot be read must fail here, and not in a later read
	}
}

func (r restorer) restoreEvents(state *savedState) {
	whens, bots, periods := map[string]*trigger{}, map[string]*bot{}, map[string]bytecode.Event{}
	for _, fs := range r.flowSessions(&[2]*FlowSession{}) {
		for i := range fs.whens {
			whens[r.keyOf(fs.whens[i].Site)] = &fs.whens[i]
		}
		for i := range fs.bots {
			bots[r.keyOf(fs.bots[i].Site)] = &fs.bots[i]
		}
		for _, event := range fs.script.Timers {
			periods[r.keyOf(event.Site)] = event
		}
	}
	for _, key := range state.Whens {
		lookUp(r, whens, key).was = true
	}
	for _, saved := range state.Bots {
		b := lookUp(r, bots, saved.At)
		b.stale = saved.Stale
		for _, key := range saved.Open {
			b.open = append(b.open, r.item(key))
		}
		if saved.Pick != "" {
			b.order.place(r.item(saved.Pick), one, false)
		}
	}
	for _, saved := range state.Timers {
		event := lookUp(r, periods, saved.At)
		heap.Push(&r.timers, &timer{due: saved.Due, site: event.Site, code: event.Code})
	}
}

func (r restorer) restoreFlow(saved *savedFlow, pace *savedPace) {
	f := r.newFlow(lookUp(r, r.sites, saved.Origin))
	for _, l := range saved.Loops {
		site := lookUp(r, r.sites, l.At)
		r.require(r.code.Sites[site].Waits == bytecode.Open && l.Index >= 0, l.At)
		f.loops = append(f.loops, loop{site: site, index: l.Index, count: l.Count})
	}
	for _, kept := range saved.Outputs {
		f.outputs = append(f.outputs, r.output(kept))
	}
	r.suspend(f, lookUp(r, r.sites, saved.At))
	r.awaited(f, f.site)
	switch r.code.Sites[f.site].Waits {
	case bytecode.Wait:
		r.timers.add(f, saved.Due)
	case bytecode.Delay:
		r.require(len(r.delays) < len(pace.Delays), saved.At)
		r.delays.add(f, instant{Whole: pace.Delays[len(r.delays)]})
	case bytecode.WaitUntil:
		r.waiters.add(f)
	case bytecode.Buy:
		r.require(saved.Count.Cmp(one) >= 0, saved.At)
		f.order.place(r.item(saved.Item), saved.Count, saved.Most)
		r.savers.add(f)
	default:
		r.require(r.code.Sites[f.site].Waits == bytecode.FastForward && r.binding != nil, saved.At)
		f.begun, f.end = saved.Begun, saved.End
		r.forwards.add(f)
	}
}

func (r restorer) restorePace(pace *savedPace) {
	known := slices.Contains([]Status{Running, Finished, Stopped, Failed}, pace.Status)
	r.require(known && validPlayspeed(int64(pace.Playspeed)) && pace.Debt < second && pace.Time >= 0 && pace.Time <= forever &&
		(pace.Skip == nil || r.binding != nil), "its pace")
	r.status, r.fault, r.started = pace.Status, pace.Fault, pace.Started
	r.now, r.ticksRun, r.skip, r.spent, r.window = pace.Time, pace.Ticks, pace.Skip, pace.Spent, pace.Window
	if b := r.binding; b != nil {
		b.playspeed, b.debt = pace.Playspeed, pace.Debt
	}
}

func (r restorer) restoreJournal(saved *savedJournal) {
	r.require(int64(len(saved.Lines)) == min(saved.Logged, maxLines) && len(saved.Gaps) <= maxGaps, "its log")
	r.journal = journal{notes: saved.notes, logged: saved.Logged}
	for _, l := range saved.Lines {
		r.journal.lines = append(r.journal.lines, line{lookUp(r, r.sites, l.At), l.Tick, int32(r.indexIn(r.code.Texts, l.Message)), r.record(l.savedValue)})
	}
	h := &r.journal.History
	if r.last == nil || !r.options.Chart {
		*h = history{Epoch: h.Epoch}
		return
	}
	width := len(r.last.charted())
	r.require(!slices.ContainsFunc(h.Samples, func(row []num.Number) bool { return len(row) != width }), "its chart")
}
