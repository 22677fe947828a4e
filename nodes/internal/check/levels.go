package check

import (
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// Levels counts the values that an input's cell lists, as 5|15|40 does three. Any other input has one.
func (p Place) Levels(key string) int {
	if p = p.At(key); p.Wired(key) || !p.source.cell {
		return 1
	}
	return len(formula.SplitLevels(p.source.text))
}

// Respelt has an input read another text in place of its own, or of each level's. The level is 0 where there is no list.
func (p Place) Respelt(key string, spell func(text string, level int) string) Place {
	text := p.At(key).source.text
	if p.Levels(key) == 1 {
		p.excerpt = excerpt{key, spell(text, 0)}
		return p
	}
	levels := formula.SplitLevels(text)
	for i, level := range levels {
		levels[i] = spell(level, i+1)
	}
	p.excerpt = excerpt{key, strings.Join(levels, "|")}
	return p
}

// Limitless reports whether an input says Infinity, and nothing has that name.
func (p Place) Limitless(key string) bool {
	text := formula.Fold(p.Text(key))
	return !p.Wired(key) && (text == "∞" || text == "infinity" && !p.known(text))
}

// levels plans a cell that lists a value for each level: in a price that of the next, and elsewhere that of the one owned.
func (p reader) levels(levels []string) Operand {
	if p.scope.priced {
		return Plain(p.level(levels, 0, p.Plan.Get(bytecode.Nth, bytecode.Number)))
	}
	things := p.scope.row.table.table.rowThings()
	if len(things) == 0 || !p.hasField(things[p.scope.row.index], "owned") {
		return p.Problem(levelsWithoutThing)
	}
	first := 1
	if p.source.port == "requires" {
		first = 0 // like a price, it is about the next
	}
	return Plain(p.level(levels, first, p.field(p.copyOf(things[p.scope.row.index], p.ownSeat), "owned").Value))
}

// level plans the formula at a position, among those from a first one on, by halving them. Past either end, that end's holds.
func (p reader) level(levels []string, first int, position plan.Value) plan.Value {
	if len(levels) == 1 {
		p.source.text = levels[0]
		value := p.Plan.Convert(p.valued(p.formula(), graph.Number).Value, bytecode.Number)
		p.Harvest()
		return value
	}
	half := len(levels) / 2
	return p.Plan.If(p.Plan.Compare(bytecode.Less, position, p.Plan.count(first+half)),
		func() plan.Value { return p.level(levels[:half], first, position) },
		func() plan.Value { return p.level(levels[half:], first+half, position) })
}

var levelsWithoutThing = reason.Declare("levels_without_thing", "a list such as 5|15|40 gives a value for each level, so its row must make a generator or an upgrade")
