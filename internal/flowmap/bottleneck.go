package flowmap

import (
	"cmp"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// trickle is how many times less than a stock's greatest stream one must be to be left out of the blame.
const trickle = 4

// A limit is a stock that holds converters back: by running short or, with room, by being full.
type limit struct {
	stock bytecode.ThingID
	room  bool
}

// markBottleneck follows each converter that is held back to what works at full pace and still cannot keep up,
// or to a stock that nothing fills or empties. The bottleneck is what holds the most of them back, and all that tie with it.
func (r *reader) markBottleneck(things []view.Flow) {
	// relievers are what would ease each limit by going faster.
	type reliever struct {
		*view.Flow
		rate num.Number
	}
	relievers := map[limit][]reliever{}
	var held []*view.Flow
	for i := range things {
		if things[i].HeldBy != bytecode.None {
			held = append(held, &things[i])
		}
	}
	if len(held) == 0 {
		return
	}
	for i := range things {
		f := &things[i]
		for _, s := range f.Outputs {
			if key := (limit{s.Stock, s.Full.Sign() < 0}); !s.Full.IsZero() {
				relievers[key] = append(relievers[key], reliever{f, s.Rate.Abs()})
			}
		}
		for _, s := range f.Inputs {
			if key := (limit{s.Stock, true}); !s.Full.IsZero() {
				relievers[key] = append(relievers[key], reliever{f, s.Rate.Abs()})
			}
		}
	}
	// A trickle beside a river is not what holds anything back.
	for key, all := range relievers {
		greatest := slices.MaxFunc(all, func(a, b reliever) int { return a.rate.Cmp(b.rate) }).rate
		relievers[key] = slices.DeleteFunc(all, func(one reliever) bool {
			return one.HeldBy == bytecode.None && one.rate.Mul(num.FromInt(trickle)).Cmp(greatest) < 0
		})
	}
	// blamed has, for each culprit, one limit for each converter that it holds back.
	blamed, most := map[bytecode.ThingID][]limit{}, 0
	for _, f := range held[:min(len(held), mostBoxes)] {
		seen := map[bytecode.ThingID]bool{f.ID: true}
		accuse := func(id bytecode.ThingID, l limit) {
			blamed[id] = append(blamed[id], l)
			most = max(most, len(blamed[id]))
		}
		followed := map[limit]bool{}
		for queue := r.limitsOf(f); len(queue) > 0; queue = queue[1:] {
			l := queue[0]
			if followed[l] {
				continue
			}
			if followed[l] = true; len(relievers[l]) == 0 {
				accuse(l.stock, l)
			}
			for _, other := range relievers[l] {
				if !seen[other.ID] && other.HeldBy == bytecode.None {
					accuse(other.ID, l)
				} else if !seen[other.ID] {
					queue = append(queue, r.limitsOf(other.Flow)...)
				}
				seen[other.ID] = true
			}
		}
	}
	var names, short, full []string
	for i := range things {
		id := things[i].ID
		limits := blamed[id]
		if len(limits) == 0 || len(limits) < most {
			continue
		}
		for _, at := range boxesOf(placeOfThing(r.code, id)) {
			if g := r.Boxes[at.key(r.Graph)]; g != nil {
				g.Bottleneck = true
			}
		}
		names = append(names, cmp.Or(r.code.Things[id].Name, r.code.Things[limits[0].stock].Name+" income"))
		for _, l := range limits {
			if stock := r.code.Things[l.stock].Name; l.room {
				full = append(full, "room in "+stock)
			} else {
				short = append(short, stock)
			}
		}
	}
	if len(names) > 0 {
		stages := "One stage waits"
		if most > 1 {
			stages = fmt.Sprintf("%d stages wait", most)
		}
		// Shortages come first, since "room in Ore and Iron" would read as room in both.
		slices.Sort(short)
		slices.Sort(full)
		lacks := slices.Compact(slices.Concat(short, full))
		r.Verdict = fmt.Sprintf("Bottleneck: %s. %s for %s.", listed(names, 3), stages, listed(lacks, 2))
	}
}

// limitsOf lists what holds a converter back: the stock that sets its pace, and any other input that it uses up as fast as that comes.
func (r *reader) limitsOf(f *view.Flow) []limit {
	limits := []limit{{f.HeldBy, f.NoRoom}}
	for _, s := range f.Inputs {
		if stock := r.flows[s.Stock]; !f.NoRoom && stock != nil && r.code.Things[s.Stock].Kind == bytecode.Resource &&
			s.Rate.Sign() > 0 && stock.Rate.IsZero() && stock.Amount.Cmp(s.Full) < 0 {
			limits = append(limits, limit{stock: s.Stock})
		}
	}
	return limits
}
