package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/num"
)

// A share is the part of what consumers want that a stock allows. With no stock, it is all.
type share struct {
	stock *stock
	// room is true if the limit is the room left in the stock, and not what it holds.
	room       bool
	have, want num.Number
	proportion num.Number
}

func newShare(st *stock, room bool, have, want num.Number) share {
	if have = bytecode.Greater(have, zero); have.Cmp(want) >= 0 {
		return share{}
	}
	return share{st, room, have, want, have.DivDown(want)}
}

// of scales an amount. All that was wanted becomes exactly what there is, so no dust is left.
func (sh *share) of(amount num.Number) num.Number {
	switch {
	case sh.stock == nil:
		return amount
	case amount.Cmp(sh.want) == 0:
		return sh.have
	}
	return amount.Mul(sh.have).DivDown(sh.want)
}

// limit lowers the share to another, if that is less.
func (sh *share) limit(other *share) {
	if other.stock != nil && (sh.stock == nil || other.proportion.Cmp(sh.proportion) < 0) {
		*sh = *other
	}
}

// supply is the memo of how far a stock lets continuous consumers take from it, and add to it.
type supply struct {
	memo.Memo
	take, add share
}

func (st *stock) supplied() *supply {
	m, sp := st.m, &st.supply
	if !sp.Valid() {
		outer := m.Begin(&sp.Memo)
		var wanted, offered num.Number
		for _, l := range st.lines {
			if p := l.producer; p.consumes() && !p.cycles() {
				if p.prepare(); l.input {
					wanted = wanted.Add(l.full)
				} else {
					offered = offered.Add(bytecode.Greater(l.full, zero))
				}
				m.At = p.thing.Site
			}
		}
		sp.take, sp.add = share{}, share{}
		if wanted.Sign() > 0 && !st.reaches(wanted) {
			sp.take = newShare(st, false, st.heldNow(), wanted)
		}
		if offered.Sign() > 0 {
			if limit, capped := st.cap(); capped && st.reaches(limit.Sub(offered)) {
				sp.add = newShare(st, true, limit.Sub(st.heldNow()), offered)
			}
		}
		m.End(&sp.Memo, outer)
	}
	m.Depend(&sp.Source)
	return sp
}

// pace is how far a continuous consumer runs: as far as its tightest stock lets it.
func (p *producer) pace() *share {
	m := p.thing.m
	if !p.throttle.Valid() {
		outer := m.Begin(&p.throttle)
		p.prepare()
		p.limitShare(func(l *line) *share {
			if l.input {
				return &l.stock.supplied().take
			}
			return &l.stock.supplied().add
		})
		m.End(&p.throttle, outer)
	}
	m.Depend(&p.throttle.Source)
	return &p.share
}

// limitShare sets a consumer's share to the least that its lines' stocks allow.
func (p *producer) limitShare(allowed func(l *line) *share) {
	p.share = share{}
	for _, lines := range [...][]line{p.inputs, p.outputs} {
		for i := range lines {
			if l := &lines[i]; l.full.Sign() > 0 {
				p.share.limit(allowed(l))
			}
		}
	}
}
