package nodes

import (
	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/check"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// queryNodes look at units.
func queryNodes() []declaration {
	asking := ports(things("kind", "One Unit Kind, or several.").required(),
		choice("whose", "Whose units count. Those that nobody owns are no one's enemy.", bytecode.WhoseNames...),
		fixed("radius", "", "Only units within this distance count."),
		formulaPort("place", graph.Vec, "", "Where to look from. Inside For Each Unit, the current unit's pos.").advanced(),
		fixed("seat", "", "Whose side to take. Without one, the current unit's owner's or the acting seat's.").advanced())
	return []declaration{{
		ID: "data.nearestUnit", Title: "Nearest Unit", Keywords: "closest find target neighbour",
		Help:    "The nearest unit other than the current one, or none. Ties go to the lower id.",
		Inputs:  asking,
		Outputs: ports(pin("value", graph.Ref, "")),
		Value: func(p place, _ string) operand {
			q, among := query(p)
			self := plan.Value{}
			if p.Loop() != nil {
				self = p.Loop().Unit().Value
			}
			q.Values = append(append(q.Values, circle(p)...), self)
			return operand{Value: p.Plan.Get(bytecode.Nearest, bytecode.Ref, 0, p.Plan.Extra(q)), Things: among}
		},
	}, {
		ID: "data.countUnits", Title: "Count Units", Keywords: "how many population neighbours",
		Help:    "How many units there are, the current one included: in all, or within a radius.",
		Inputs:  asking,
		Outputs: ports(pin("value", graph.Fixed, "")),
		Value: func(p place, _ string) operand {
			q, _ := query(p)
			if !p.Has("radius") {
				return check.Plain(p.Plan.Get(bytecode.Population, bytecode.Fixed, 0, p.Plan.Extra(q)))
			}
			q.Values = append(q.Values, circle(p)...)
			return check.Plain(p.Plan.Get(bytecode.Within, bytecode.Fixed, 0, p.Plan.Extra(q)))
		},
	}}
}

func query(p place) (q plan.Extra, among []bytecode.ThingID) {
	among, q.Whose = kindsOf(p), bytecode.Whose(p.Chosen("whose"))
	for _, id := range among {
		q.Kinds = append(q.Kinds, p.Program.Things[id].Layout.Ordinal)
	}
	var seat plan.Value
	if p.Has("seat") {
		seat = p.Plan.Get(bytecode.CheckSeat, bytecode.Fixed, p.As("seat", bytecode.Fixed).ID, p.Script().Seats)
	} else if q.Whose != bytecode.Anyone {
		seat = p.At("whose").Seat(true)
	}
	q.Values = []plan.Value{seat}
	return q, among
}

// circle plans a query's x, y and radius.
func circle(p place) []plan.Value {
	var centre plan.Value
	switch {
	case p.Has("place"):
		centre = p.As("place", bytecode.Vec)
	case p.Loop() != nil:
		centre = p.Loop().Column(bytecode.XColumn, bytecode.Vec)
	case !p.MayBeInLoop():
		p.At("place").Problem(placeNeeded, p.Node.Title)
	}
	radius := p.Plan.Constant(bytecode.Fixed, bytecode.Everywhere)
	if p.Has("radius") {
		radius = p.As("radius", bytecode.Fixed)
	}
	return []plan.Value{centre.Part(0), centre.Part(1), radius}
}

var placeNeeded = reason.Declare("place_needed", "outside For Each Unit, {title} needs its place")
