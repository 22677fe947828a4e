package findings

import (
	"math"
	"math/big"
	"slices"

	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const (
	// tradeInterval is the samples between two searches for loops, since what is on sale changes as a game goes on.
	tradeInterval = 64
	mostTrades    = 200
	// A trade counts if it can be made this many times over, on terms that never get worse.
	repeats = 12
	// A loot is judged by the worst of several batches of draws.
	drawsABatch = 1000
)

// A trade is something that a player can do at once and again and again, and what it does to each stock.
type trade struct {
	// deed says what is done, as in "craft Plank".
	deed     string
	place    view.Place
	name     string
	commands []sim.Command
	// item is what is paid for, unless it is an action.
	item    id
	changes map[id]*big.Rat
}

// tryTrades looks for loops in a copy of the run, first as it stands and then with one more of each upgrade.
func (w *watcher) tryTrades() {
	deeds := w.deeds()
	if !slices.ContainsFunc(deeds, func(t trade) bool { return t.commands[len(t.commands)-1].Type != "buy" }) {
		return
	}
	box, err := w.session.Sandbox(w.ctx)
	if err != nil {
		return
	}
	b := bazaar{w.record, box, w.ofKind(bytecode.Resource, bytecode.Generator)}
	w.findLoops(w.ctx, b.steady(deeds), "")
	upgraded := false
	upgrades := w.ofKind(bytecode.Upgrade)
	for _, t := range upgrades[:min(len(upgrades), mostTrades)] {
		b.endow(b.means(t))
		upgraded = box.Do(sim.Command{Type: "buy", Item: w.name(t)}) == nil || upgraded
	}
	if upgraded {
		w.findLoops(w.ctx, b.steady(deeds), " It needs an upgrade first.")
	}
}

// deeds lists what might be a trade. What has a Max comes to an end. What takes time is production, and gives nothing in a sandbox.
func (r *record) deeds() (deeds []trade) {
	for _, t := range r.things {
		thing := r.thing(t)
		add := func(deed string, commands ...sim.Command) {
			deeds = append(deeds, trade{deed: deed + " " + thing.Name, place: r.at(thing.Site), name: thing.Name, commands: commands, item: t})
		}
		buy := sim.Command{Type: "buy", Item: thing.Name}
		if thing.Refund != 0 {
			add("buy and sell", buy, sim.Command{Type: "sell", Item: thing.Name})
		}
		switch {
		case thing.Max != 0 || len(thing.Costs) == 0:
		case thing.Kind == bytecode.Generator && r.isSpent(t):
			add("buy", buy)
		case thing.Kind == bytecode.Recipe:
			add("craft", sim.Command{Type: "craft", Recipe: thing.Name})
		case thing.Kind == bytecode.Loot:
			add("draw", sim.Command{Type: "draw", Loot: thing.Name, Count: sim.Text(num.FromInt(drawsABatch).String())})
		}
	}
	for i, script := range r.code.Scripts {
		for _, action := range script.Actions {
			if !action.Point && r.code.Sites[action.Site].Seat <= 1 && len(r.things) > 0 && (i == bytecode.IdleScript || i == int(r.thing(r.things[0]).Script)) {
				deeds = append(deeds, trade{
					deed: "press " + action.Name, place: r.at(action.Site), name: action.Name,
					commands: []sim.Command{{Type: "action", Name: action.Name}},
				})
			}
		}
	}
	return deeds[:min(len(deeds), mostTrades)]
}

// A bazaar is a sandbox in which the player is rich.
type bazaar struct {
	*record
	box    *sim.Sandbox
	stocks []id
}

var riches = parsed("1e12")

// means gives the amounts at which an item, if there is one, can be paid for, and what it gives still finds room.
func (b bazaar) means(item id) map[id]num.Number {
	flows, means := b.box.Flows().Things, map[id]num.Number{}
	for _, t := range b.stocks {
		thing := b.thing(t)
		if thing.Kind == bytecode.Generator && !b.isSpent(t) {
			continue
		}
		means[t] = riches
		if f := flows[b.place[t]]; f.Limited && thing.Kind == bytecode.Resource {
			means[t] = bytecode.Lesser(riches, f.Limit.Div(num.FromInt(2)))
		}
		if at, stored := b.place[thing.Store]; stored {
			means[t] = bytecode.Lesser(means[t], flows[at].Limit.Div(num.FromInt(int64(2*len(b.thing(thing.Store).Members)))))
		}
	}
	if item != bytecode.None {
		for _, price := range flows[b.place[item]].Prices {
			means[price.Stock] = bytecode.Greater(means[price.Stock], price.Each)
			if !flows[b.place[price.Stock]].Limited {
				means[price.Stock] = bytecode.Greater(means[price.Stock], price.Each.Mul(num.FromInt(10*drawsABatch)))
			}
		}
	}
	return means
}

func (b bazaar) endow(means map[id]num.Number) {
	for _, t := range b.stocks {
		if amount, given := means[t]; given {
			b.box.Fill(t, amount)
		}
	}
}

// steady measures each deed, and keeps those that are trades.
func (b bazaar) steady(deeds []trade) (trades []trade) {
	for _, t := range deeds {
		if b.measure(&t) {
			trades = append(trades, t)
		}
	}
	return trades
}

func (b bazaar) measure(t *trade) bool {
	means, draws := b.means(t.item), t.commands[0].Type == "draw"
	price := func() []view.Stream { return b.box.Flows().Things[b.place[t.item]].Prices }
	var worst []num.Number
	var firstPrice []view.Stream
	if draws {
		firstPrice = price()
	}
	for range repeats {
		changes, done := b.make(t, means)
		if !done {
			return false
		}
		if worst == nil {
			worst = changes
		}
		for i, change := range changes {
			if change.Cmp(worst[i]) < 0 && !draws {
				return false
			}
			worst[i] = bytecode.Lesser(worst[i], change)
		}
	}
	if draws && !slices.EqualFunc(firstPrice, price(), func(a, b view.Stream) bool { return a.Each.Cmp(b.Each) >= 0 }) {
		return false
	}
	// A button that only gives is a click, which is how the game is meant to be played.
	if t.item == bytecode.None && !slices.ContainsFunc(worst, func(n num.Number) bool { return n.Sign() < 0 }) {
		return false
	}
	t.changes = map[id]*big.Rat{}
	for i, change := range worst {
		if draws {
			change = change.Div(num.FromInt(drawsABatch))
		}
		if !change.IsZero() {
			if math.Abs(size(change.Abs())) > 1000 {
				return false
			}
			t.changes[b.stocks[i]], _ = new(big.Rat).SetString(change.String())
		}
	}
	return len(t.changes) > 0
}

// make does a trade once, and gives what it did to each stock.
func (b bazaar) make(t *trade, means map[id]num.Number) (changes []num.Number, done bool) {
	b.endow(means)
	for _, stock := range b.stocks {
		changes = append(changes, b.box.Amount(stock))
	}
	for _, command := range t.commands {
		if b.box.Do(command) != nil {
			return nil, false
		}
	}
	for i, stock := range b.stocks {
		after := b.box.Amount(stock)
		// A flow that takes more than there is stops at zero, and so seems cheaper than it is.
		if t.item == bytecode.None && after.IsZero() && !changes[i].IsZero() {
			return nil, false
		}
		changes[i] = after.Sub(changes[i]).RoundPlaces(15)
	}
	return changes, true
}
