package flowmap

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// smoothLumps marks the converters that run in bursts, because a cycle fills or empties their stock in lumps that cannot
// keep up with them. The engine has those at full pace during each burst, so their state would flicker. Their pace here is the average.
func (r *reader) smoothLumps(things []view.Flow) {
	// lumps holds what cycles bring to each limit at once, and demands what converters ask of it a second.
	lumps, demands := map[limit]num.Number{}, map[limit]num.Number{}
	each := func(f *view.Flow, visit func(asked, eased limit, s view.Stream)) {
		for _, s := range f.Inputs {
			visit(limit{s.Stock, false}, limit{s.Stock, true}, s)
		}
		for _, s := range f.Outputs {
			visit(limit{s.Stock, true}, limit{s.Stock, false}, s)
		}
	}
	for i := range things {
		f := &things[i]
		cycles := r.code.Things[f.ID].Cycle != 0
		each(f, func(asked, eased limit, s view.Stream) {
			if cycles && s.Full.Sign() > 0 {
				lumps[eased] = lumps[eased].Add(s.Full)
			}
			if len(f.Inputs) > 0 && s.Full.Sign() > 0 {
				demands[asked] = demands[asked].Add(s.Rate)
			}
		})
	}
	for i := 0; len(lumps) > 0 && i < len(things); i++ {
		f := &things[i]
		each(f, func(asked, _ limit, s view.Stream) {
			stock := r.flows[s.Stock]
			if f.HeldBy != bytecode.None || len(f.Inputs) == 0 || s.Full.Sign() <= 0 || s.Rate.IsZero() || stock == nil || r.spills(f, s) {
				return
			}
			spare, lack := stock.Amount, stock.Rate.Neg()
			if asked.room {
				spare, lack = stock.Limit.Sub(stock.Amount), stock.Rate
			}
			if lump := lumps[asked]; (stock.Limited || !asked.room) && lack.Sign() > 0 && lump.Sign() > 0 && spare.Cmp(lump) <= 0 {
				f.HeldBy, f.NoRoom = s.Stock, asked.room
				f.Pace = bytecode.Greater(demands[asked].Sub(lack), num.Number{}).Div(demands[asked])
			}
		})
	}
}

// spills reports whether a stream is a by-product, which slows nothing.
func (r *reader) spills(f *view.Flow, s view.Stream) bool {
	for _, term := range r.code.Things[f.ID].Outputs {
		if term.Stock == s.Stock && term.Spills {
			return true
		}
	}
	return false
}
