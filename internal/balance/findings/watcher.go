package findings

import (
	"context"
	"math"
	"slices"

	"tickloom/internal/balance/headless"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

const (
	// Samples come at a 24th of the time so far, so that a game's first minutes are seen, and at least this often over the horizon.
	leastSamples = 200
	// mostReadings bounds the memory of a run's samples, which are thinned to keep within it.
	mostReadings = 100_000
	// mostWeighed is for how many items a sample works out what one more would add. Each takes a purchase on trial.
	mostWeighed = 200
)

// A watcher fills in a record as a run goes.
type watcher struct {
	*record
	ctx     context.Context
	session *sim.Session
	horizon int64
	world   int64
	// told are the events since it last looked, and named finds their things.
	told  []view.Event
	named map[string]id
	// taken counts the samples, of which every stride-th is kept, and due is the tick of the next.
	taken, stride int
	due           int64
	resets        int
}

func play(ctx context.Context, runner *headless.Runner, options sim.Options, u *uses) (*record, headless.Outcome) {
	w := &watcher{record: &record{uses: u}, ctx: ctx, horizon: runner.Limit.Ticks}
	options.OnEvent = w.hear
	watched := *runner
	watched.Limit.Look = w.look
	outcome := watched.Run(ctx, options, func(session *sim.Session) {
		if session.Status() != sim.Running && session == w.session {
			w.finish()
		}
	})
	return w.record, outcome
}

func (w *watcher) hear(e view.Event) {
	// Of a spree on one tick, a purchase of each thing says all.
	alike := func(other view.Event) bool {
		return other.Tick == e.Tick && other.Item == e.Item && other.Type == view.Purchased
	}
	if e.Balances = nil; e.Type != view.Achieved && e.Seat <= 1 && !slices.ContainsFunc(w.told[max(len(w.told)-64, 0):], alike) {
		w.told = append(w.told, e)
	}
}

func (w *watcher) look(session *sim.Session, now view.Moment) (next int64) {
	if w.session = session; now.World != w.world {
		w.begin(now)
	}
	w.played, w.shopped = w.played || now.Shopping, w.shopped || now.Shopping
	w.takeEvents(now.Ticks)
	w.attend(now, func() bool { return w.canBuy(new(w.sampleOf(w.flows(), false))) })
	if now.Ticks >= w.due {
		w.takeSample()
	}
	return min(w.due, w.checkLaps(now.Ticks))
}

// begin starts afresh on a new world.
func (w *watcher) begin(now view.Moment) {
	w.record = &record{uses: w.uses, place: map[id]int{}, laps: map[id]*laps{}, pacing: pacing{known: map[id]bool{}, visits: visits{fancied: map[id]float64{}}}}
	w.world, w.named, w.taken, w.stride, w.due, w.resets = now.World, map[string]id{}, 0, 1, 0, 0
	w.told = slices.DeleteFunc(w.told, func(e view.Event) bool { return e.Tick > now.Ticks })
	for at, f := range w.flows().Things {
		w.things, w.place[f.ID], w.named[w.name(f.ID)] = append(w.things, f.ID), at, f.ID
	}
}

func (w *watcher) flows() view.Flows {
	flows, _ := w.session.Flows()
	return flows
}

func (w *watcher) takeEvents(now int64) {
	for _, e := range w.told {
		t, known := w.named[e.Item]
		if !known {
			continue
		}
		w.played = true
		if w.progress(now, t); e.Type == view.Prestiged {
			w.resets++
			clear(w.fancied)
			w.endLap(t, now)
		}
	}
	w.told = w.told[:0]
}

func (w *watcher) finish() {
	flows := w.flows()
	if !slices.EqualFunc(flows.Things, w.things, func(f view.Flow, t id) bool { return f.ID == t }) {
		return // The last world never ticked.
	}
	w.takeEvents(flows.Ticks)
	w.keep(w.sampleOf(flows, false))
	var outline view.Outline
	w.session.Outline(&outline)
	w.saving, w.ignored = outline.Saving, map[string]bool{}
	for _, item := range outline.Unbought {
		w.ignored[item.Name] = w.shopped && item.Reason == view.Unlisted
	}
}

func (w *watcher) takeSample() {
	flows := w.flows()
	if w.taken%tradeInterval == 0 {
		w.tryTrades()
	}
	if w.taken%w.stride == 0 {
		w.keep(w.sampleOf(flows, true))
	}
	w.taken++
	// Steps by the golden ratio keep the samples from falling in with a timetable.
	_, jitter := math.Modf(float64(w.taken) * math.Phi)
	w.due = flows.Ticks + 1 + int64((0.5+jitter)*float64(min(max(flows.Ticks/24, 60), max(w.horizon/leastSamples, 1))))
}

func (w *watcher) keep(s sample) {
	if len(w.samples) > 32 && len(w.samples)*len(s.of) > mostReadings {
		kept := w.samples[:1]
		for i := 2; i < len(w.samples); i += 2 {
			w.samples[i].span += w.samples[i-1].span
			kept = append(kept, w.samples[i])
		}
		clear(w.samples[len(kept):])
		w.samples, w.stride = kept, 2*w.stride
	}
	if len(w.samples) > 0 {
		s.span = s.ticks - w.last().ticks
	}
	w.samples = append(w.samples, s)
}

func (w *watcher) sampleOf(flows view.Flows, weighs bool) sample {
	s := sample{ticks: flows.Ticks, resets: w.resets, of: make([]reading, len(flows.Things))}
	for i, f := range flows.Things {
		s.of[i] = reading{amount: f.Amount, lifetime: f.Lifetime, price: nothing, output: nothing, adds: nothing}
	}
	weighed := 0
	for i, f := range flows.Things {
		t, r := w.thing(f.ID), &s.of[i]
		if f.Limited && t.Kind.Is(bytecode.Counted) {
			r.fill = float32(ratio(f.Amount, f.Limit))
		}
		if t.Kind.Is(bytecode.Producing) {
			w.readStreams(&s, r, f)
		}
		if len(t.Costs) == 0 {
			continue
		}
		if r.maxed = len(f.Prices) == 0; !r.maxed {
			r.open, r.price = !f.Locked, size(f.Prices[0].Each)
		}
		r.affordable = r.open && !slices.ContainsFunc(f.Prices, func(p view.Stream) bool { return w.read(&s, p.Stock).amount.Cmp(p.Each) < 0 })
		if e := f.Effect; e != nil && e.Stat != bytecode.StatNames[bytecode.CostStat] {
			r.boost = float32(math.Pow(10, size(parsed(e.Factor))))
		}
		// The first sample weighs what is still locked too, for its place in the ladder.
		if weighs && (r.open || w.taken == 0 && !r.maxed) && weighed < mostWeighed && (t.Kind == bytecode.Generator || t.Kind == bytecode.Upgrade) {
			b := w.session.Bargain(f.ID)
			weighed++
			r.makes, r.adds = b.Stock, size(b.Adds)
			r.discount, r.refund = float32(math.Pow(10, size(b.Discount))), float32(math.Pow(10, size(b.Refund)))
		}
	}
	return s
}

func (w *watcher) readStreams(s *sample, producer *reading, f view.Flow) {
	for i, out := range f.Outputs {
		stock := w.read(s, out.Stock)
		stock.fed, stock.drained = stock.fed || out.Full.Sign() > 0, stock.drained || out.Full.Sign() < 0
		if i == 0 {
			producer.output = size(out.Rate)
		}
	}
	for _, in := range f.Inputs {
		stock := w.read(s, in.Stock)
		stock.drained = stock.drained || in.Rate.Sign() > 0
	}
}
