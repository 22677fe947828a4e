package nodes

import (
	"slices"
	"strconv"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// What is marked perSeat is compiled once for each seat, as a Table's rows are: each
// copy has its own site and its own thing, so the economy need know nothing of seats.
// A flow's code is shared, and picks a copy by the seat of the event that began it.

// The values of a scope's seat, besides a seat's own number.
const (
	// flowSeat leaves it to the run: the current unit's owner, else the flow's seat.
	flowSeat = 0
	// noSeat is that of a definition or an event that all seats share.
	noSeat = -1
)

var perSeat = choice("perSeat", "With several seats, each has its own.", "false", "true").advanced()

func seatsNode() declaration {
	var counts []string
	for count := range bytecode.MaxSeats {
		counts = append(counts, strconv.Itoa(count+1))
	}
	return declaration{
		id: "world.seats", title: "Seats", keywords: "players multiplayer teams sides",
		help:   "Lets several players share the world. What is marked Per seat exists once for each, and Gold[2] is seat 2's.",
		inputs: ports(choice("count", "How many seats there are.", counts...).starting("2")),
		define: place.checkAlone,
	}
}

// checkAlone reports a node of which a graph can have only one, if it is not the first.
func (p place) checkAlone() {
	if first := p.m.in.first(p.m.decl.id); first != p.m.card {
		p.problem("this graph already has its %s, in node %q; remove one", p.m.decl.title, first.node.ID)
	}
}

func (l *layout) first(id string) *card {
	if i := slices.IndexFunc(l.cards, func(k *card) bool { return k.decl.id == id }); i >= 0 {
		return l.cards[i]
	}
	return nil
}

// seatsOf counts a World graph's seats. Any other graph has as many as any world.
func (c *compiler) seatsOf(in *instance) int32 {
	seats := int32(1)
	for _, world := range c.worlds {
		if in.outside {
			seats = max(seats, c.program.Scripts[world.script].Seats)
		}
	}
	if k := in.first("world.seats"); k != nil {
		seats = int32(max(slices.Index(k.inputs[0].Choices, strings.TrimSpace(k.node.Values["count"])), 0) + 1)
	}
	return seats
}

func (k *card) markedPerSeat() bool {
	return findPort(k.inputs, perSeat.Key) != nil && strings.EqualFold(strings.TrimSpace(k.node.Values[perSeat.Key]), "true")
}

// copies is how often a node exists. Every seat has its own buttons.
func (c *compiler) copies(m *member) int32 {
	if m.markedPerSeat() || m.decl.id == "gameplay.action" {
		return c.program.Scripts[m.in.script].Seats
	}
	return 1
}

// eachSeat compiles a definition or an event once for each of its copies.
func (p place) eachSeat(compile func(p place)) {
	copies := p.c.copies(p.m)
	if copies == 1 && p.script().Seats > 1 {
		p.scope.seat = noSeat
	}
	for seat := range copies {
		own := p
		if own.site += bytecode.SiteID(seat); copies > 1 {
			own.scope.seat = seat + 1
		}
		if own.scope.thing != bytecode.None {
			own.scope.thing += bytecode.ThingID(seat)
		}
		p.c.Site = own.site
		compile(own)
	}
}

func (p place) whole(n int32) bytecode.Operand {
	return p.Constant(bytecode.Fixed, num.Fixed(n)*num.One)
}

// actor compiles the seat that the flow acts for. If it need not have one, that is zero.
func (p place) actor(needed bool) bytecode.Operand {
	switch {
	case p.script().Seats == 1:
		return p.whole(1)
	case p.scope.seat > 0:
		return p.whole(p.scope.seat)
	case p.scope.seat == noSeat:
		return p.problem("this belongs to no seat; mark the node Per seat, or name a seat, as in Gold[1]").Operand
	case needed:
		return p.Get(bytecode.Seat, bytecode.Fixed, 1)
	}
	return p.Get(bytecode.Seat, bytecode.Fixed)
}

// seat compiles the seat whose things a bare name means.
func (p place) seat(needed bool) bytecode.Operand {
	if loop := p.scope.loop; loop != nil && p.scope.seat == flowSeat {
		return loop.column(bytecode.OwnerColumn, bytecode.Fixed)
	}
	return p.actor(needed)
}

// copiesOf lists all the copies of a thing, given the first.
func (c *compiler) copiesOf(first bytecode.ThingID) []bytecode.ThingID {
	all := []bytecode.ThingID{first}
	for id := first + 1; int(id) < len(c.program.Things) && c.program.Things[id].Seat > 1; id++ {
		all = append(all, id)
	}
	return all
}

// copyOf compiles a ref to one seat's copy of a thing. It is a constant if the seat is.
func (p place) copyOf(first bytecode.ThingID, seat bytecode.Lazy) operand {
	all := p.c.copiesOf(first)
	if len(all) == 1 {
		return p.ref(first)
	}
	which := p.Convert(seat(), bytecode.Fixed)
	if value := p.Program.Fixeds[which.Reg]; which.Constant && bytecode.IsSeat(value, 1, int32(len(all))) {
		return p.ref(all[value/num.One-1])
	}
	return operand{p.Get(bytecode.Seated, bytecode.Ref, which.Reg, int32(first)), all}
}

func (p place) ownSeat() bytecode.Operand { return p.seat(true) }

// seatIn compiles what stands in brackets after a name.
func (p place) seatIn(e *formula.Expr) bytecode.Operand {
	p = p.over(e)
	seat := p.Convert(p.valued(p.expression(e), graph.Fixed).Operand, bytecode.Fixed)
	p.harvest()
	if value, seats := p.Program.Fixeds[seat.Reg], p.script().Seats; seat.Constant && !bytecode.IsSeat(value, 1, seats) {
		p.problem("there is no seat %s; this world has seats 1 to %d", value, seats)
	}
	return seat
}

// index compiles Name[seat].
func (p place) index(e *formula.Expr) operand {
	base, seat := e.Args[0], func() bytecode.Operand { return p.seatIn(e.Args[1]) }
	switch {
	case base.Kind != formula.Name:
		return p.problem("only something that exists once a seat can be followed by a seat in brackets")
	case formula.Fold(base.Text) == "hasplayer" && !p.known(base.Text):
		return plain(p.Get(bytecode.HasPlayer, bytecode.Bool, seat().Reg))
	}
	return p.over(base).bound(base.Text, func(b binding) operand {
		if !p.seated(b) {
			return operand{}
		}
		if p.Program.Things[b.thing].Kind != bytecode.Formula {
			return p.readCopy(b.thing, seat)
		}
		which := seat()
		if !which.Constant {
			return p.problem("a formula can be worked out only for a seat given as a number, as in %s[2]", formula.Quote(base.Text))
		}
		theirs := p
		theirs.scope.seat = int32(p.Program.Fixeds[which.Reg] / num.One)
		return theirs.readThing(b.thing)
	})
}

// seated reports whether a name can be followed by a seat, and says so if it cannot.
func (p place) seated(b binding) bool {
	if b.thing != bytecode.None && (b.m.markedPerSeat() || b.m.decl.kind == bytecode.Formula) {
		return true
	}
	p.problem("only something that exists once a seat can be followed by a seat in brackets; mark it Per seat")
	return false
}

// seatName compiles the built-in names that are about seats.
func (p place) seatName(folded string) operand {
	switch folded {
	case "seat":
		return plain(p.seat(true))
	case "seats":
		return plain(p.whole(p.script().Seats))
	}
	return plain(p.Get(bytecode.HasPlayer, bytecode.Bool, p.seat(true).Reg))
}
