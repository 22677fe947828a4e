package check

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// What is marked perSeat is planned once for each seat, as a Table's rows are: each
// copy has its own site and its own thing, so the economy need know nothing of seats.
// A flow's code is shared, and picks a copy by the seat of the event that began it.

// The values of a scope's seat, besides a seat's own number.
const (
	// flowSeat leaves it to the run: the current unit's owner, else the flow's seat.
	flowSeat = 0
	// noSeat is that of a definition or an event that all seats share.
	noSeat = -1
)

// PerSeat is the key of the input that gives each seat its own copy of a node.
const PerSeat = "perSeat"

// CheckAlone reports a node of which a graph can have only one, if it is not the first.
func (p Place) CheckAlone() {
	if first := p.m.in.cards[slices.IndexFunc(p.m.in.cards, func(k *card) bool { return k.decl == p.Node })]; first != p.m.card {
		p.Problem(onlyOneInGraph, p.Node.Title, p.m.in.members[first.index].mention())
	}
}

// seatsOf counts a World graph's seats. Any other graph has as many as any world.
func (c *checker) seatsOf(in *instance) int32 {
	seats := int32(1)
	for _, world := range c.worlds {
		if in.outside {
			seats = max(seats, c.program.Scripts[world.script].Seats)
		}
	}
	if i := slices.IndexFunc(in.cards, func(k *card) bool { return k.decl.Seats != nil }); i >= 0 {
		seats = in.cards[i].decl.Seats(in.cards[i].node)
	}
	return seats
}

func (k *card) markedPerSeat() bool {
	return findPort(k.inputs, PerSeat) != nil && strings.EqualFold(strings.TrimSpace(k.node.Values[PerSeat]), "true")
}

// copies is how often a node exists.
func (c *checker) copies(m *member) int32 {
	if m.markedPerSeat() || m.decl.EverySeat {
		return c.program.Scripts[m.in.script].Seats
	}
	return 1
}

// eachSeat plans a definition or an event once for each of its copies.
func eachSeat(p Place, do func(p Place)) {
	copies := p.c.copies(p.m)
	if copies == 1 && p.Script().Seats > 1 {
		p.scope.seat = noSeat
	}
	for seat := range copies {
		own := p
		if own.Site += bytecode.SiteID(seat); copies > 1 {
			own.scope.seat = seat + 1
		}
		if own.scope.thing != bytecode.None {
			own.scope.thing += bytecode.ThingID(seat)
		}
		p.c.planner.site = own.Site
		do(own)
	}
}

// Actor plans the seat that the flow acts for. If it need not have one, that is zero.
func (p Place) Actor(needed bool) plan.Value {
	switch {
	case p.Script().Seats == 1:
		return p.Plan.Whole(1)
	case p.scope.seat > 0:
		return p.Plan.Whole(p.scope.seat)
	case p.scope.seat == noSeat:
		return p.Problem(seatNeeded).Value
	case needed:
		return p.Plan.Get(bytecode.Seat, bytecode.Fixed, 1)
	}
	return p.Plan.Get(bytecode.Seat, bytecode.Fixed)
}

// Seat plans the seat whose things a bare name means.
func (p Place) Seat(needed bool) plan.Value {
	if loop := p.scope.loop; loop != nil && p.scope.seat == flowSeat {
		return loop.Column(bytecode.OwnerColumn, bytecode.Fixed)
	}
	return p.Actor(needed)
}

// copiesOf lists all the copies of a thing, given the first.
func (c *checker) copiesOf(first bytecode.ThingID) []bytecode.ThingID {
	all := []bytecode.ThingID{first}
	for id := first + 1; int(id) < len(c.program.Things) && c.program.Things[id].Seat > 1; id++ {
		all = append(all, id)
	}
	return all
}

// copyOf plans a ref to one seat's copy of a thing. It is a constant if the seat is.
func (p Place) copyOf(first bytecode.ThingID, seat plan.Lazy) Operand {
	all := p.c.copiesOf(first)
	if len(all) == 1 {
		return p.Plan.ref(first)
	}
	which := p.Plan.Convert(seat(), bytecode.Fixed)
	if value := p.Plan.FixedOf(which); which.Constant && bytecode.IsSeat(value, 1, int32(len(all))) {
		return p.Plan.ref(all[value/num.One-1])
	}
	return Operand{p.Plan.Get(bytecode.Seated, bytecode.Ref, which.ID, int32(first)), all}
}

func (p Place) ownSeat() plan.Value { return p.Seat(true) }

// seatIn plans what stands in brackets after a name.
func (p reader) seatIn(e *formula.Expr) plan.Value {
	p = p.over(e)
	seat := p.Plan.Convert(p.valued(p.expression(e), graph.Fixed).Value, bytecode.Fixed)
	p.Harvest()
	if value, seats := p.Plan.FixedOf(seat), p.Script().Seats; seat.Constant && !bytecode.IsSeat(value, 1, seats) {
		p.Problem(noSuchSeat, value, seats)
	}
	return seat
}

// index plans Name[seat].
func (p reader) index(e *formula.Expr) Operand {
	base, seat := e.Args[0], func() plan.Value { return p.seatIn(e.Args[1]) }
	switch {
	case base.Kind != formula.Name:
		return p.Problem(seatAfterValue)
	case formula.Fold(base.Text) == "hasplayer" && !p.known(base.Text):
		return Plain(p.Plan.Get(bytecode.HasPlayer, bytecode.Bool, seat().ID))
	}
	return p.over(base).bound(base.Text, func(b binding) Operand {
		if !b.seated(p.Place) {
			return Operand{}
		}
		if p.Program.Things[b.thing].Kind != bytecode.Formula {
			return p.readCopy(b.thing, seat)
		}
		which := seat()
		if !which.Constant {
			return p.Problem(formulaSeatNotConstant, formula.Quote(base.Text))
		}
		theirs := p
		theirs.scope.seat = int32(p.Plan.FixedOf(which) / num.One)
		return theirs.readThing(b.thing)
	})
}

// seated reports whether a name can be followed by a seat, and says so if it cannot.
func (b binding) seated(p Place) bool {
	if b.thing != bytecode.None && (b.m.markedPerSeat() || b.m.decl.Kind == bytecode.Formula) {
		return true
	}
	p.Problem(notPerSeat)
	return false
}

// seatName plans the built-in names that are about seats.
func (p reader) seatName(folded string) Operand {
	switch folded {
	case "seat":
		return Plain(p.Seat(true))
	case "seats":
		return Plain(p.Plan.Whole(p.Script().Seats))
	}
	return Plain(p.Plan.Get(bytecode.HasPlayer, bytecode.Bool, p.Seat(true).ID))
}

var (
	onlyOneInGraph         = reason.Declare("only_one_in_graph", "this graph already has its {title}, in {node}; remove one")
	seatNeeded             = reason.Declare("seat_needed", "this belongs to no seat; mark the node Per seat, or name a seat, as in Gold[1]")
	noSuchSeat             = reason.Declare("no_such_seat", "there is no seat {seat}; this world has seats 1 to {seats}")
	seatAfterValue         = reason.Declare("seat_after_value", "only something that exists once a seat can be followed by a seat in brackets")
	formulaSeatNotConstant = reason.Declare("formula_seat_not_constant", "a formula can be worked out only for a seat given as a number, as in {name}[2]")
	notPerSeat             = reason.Declare("not_per_seat", "only something that exists once a seat can be followed by a seat in brackets; mark it Per seat")
)
