package examples

import "math"

// A shopper is a second opinion on the engine: the bot of the clicker and the
// tycoon, written from the rules as a plain loop over ticks, in floats.
type shopper struct {
	wares []*ware
	// income is the average a second, with the wares as they stand.
	income func() float64
	// visits a day, of stay ticks each.
	visits, stay int64

	bank, lifetime float64
	// It saves up for pick, which costs due.
	pick *ware
	due  float64
}

// A ware is a generator or an upgrade.
type ware struct {
	cost, growth, most float64
	roundUp            bool
	// It is locked until gate has this many.
	gate  *ware
	needs float64

	free, bought float64
}

func (w *ware) owned() float64 { return w.free + w.bought }

func (w *ware) price() float64 {
	price := w.cost * math.Pow(w.growth, w.bought)
	if w.roundUp {
		// A whole price may come out a hair too high in floats.
		return math.Ceil(price * (1 - 1e-14))
	}
	return price
}

func (s *shopper) offer(w ware) *ware {
	s.wares = append(s.wares, &w)
	return &w
}

func (s *shopper) online(tick int64) bool { return tick%(day/s.visits) < s.stay }

func (s *shopper) earn(amount float64) { s.bank, s.lifetime = s.bank+amount, s.lifetime+amount }

// shop buys what it can of what pays back soonest, and reports whether it bought.
func (s *shopper) shop() (bought bool) {
	for {
		if s.pick == nil {
			s.pick = s.choose()
			s.due = s.pick.price()
		}
		if s.bank < s.due*(1-1e-12) {
			return bought
		}
		s.bank -= s.due
		s.pick.bought++
		s.pick, bought = nil, true
	}
}

func (s *shopper) choose() (best *ware) {
	income, soonest := s.income(), math.Inf(1)
	for _, w := range s.wares {
		if w.most > 0 && w.bought >= w.most || w.gate != nil && w.gate.owned() < w.needs {
			continue
		}
		w.bought++
		added := s.income() - income
		w.bought--
		if payback := max(w.price()-s.bank, 0)/income + w.price()/added; payback < soonest {
			best, soonest = w, payback
		}
	}
	return best
}

func (s *shopper) startOver() {
	s.bank, s.pick = 0, nil
	for _, w := range s.wares {
		w.bought = 0
	}
}

// goals holds the tick on which each milestone is first met.
type goals map[string]int64

func (g goals) note(goal string, met bool, tick int64) {
	if met && g[goal] == 0 {
		g[goal] = tick
	}
}
