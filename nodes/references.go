package nodes

import (
	"slices"
	"strings"

	"tickloom/internal/bytecode"
	"tickloom/internal/formula"
)

// kinds says what an input may refer to.
type kinds struct {
	noun    string
	allowed []bytecode.Kind
}

var (
	stocks        = kinds{"a resource or a generator", []bytecode.Kind{bytecode.Resource, bytecode.Generator}}
	items         = kinds{"a generator or an upgrade", []bytecode.Kind{bytecode.Generator, bytecode.Upgrade}}
	layers        = kinds{"a prestige layer", []bytecode.Kind{bytecode.Layer}}
	variables     = kinds{"a variable", []bytecode.Kind{bytecode.Variable}}
	producers     = kinds{"a generator or an income", []bytecode.Kind{bytecode.Generator, bytecode.Income}}
	factorTargets = kinds{"a generator, an upgrade, an income or a named formula",
		[]bytecode.Kind{bytecode.Generator, bytecode.Upgrade, bytecode.Income, bytecode.Formula}}
	resettable = kinds{"a resource, a generator, an upgrade, a variable or another layer",
		[]bytecode.Kind{bytecode.Resource, bytecode.Generator, bytecode.Upgrade, bytecode.Variable, bytecode.Layer}}
	definitions = kinds{"a definition", []bytecode.Kind{
		bytecode.Resource, bytecode.Income, bytecode.Generator, bytecode.Upgrade, bytecode.Layer, bytecode.Milestone}}
)

// admits reports whether a thing is of the right kind, and says so if it is not.
func (p place) admits(k kinds, id bytecode.ThingID) bool {
	thing := &p.Program.Things[id]
	if slices.Contains(k.allowed, thing.Kind) {
		return true
	}
	p.problem("%s is %s, but %s is needed here", p.c.nameOf(id), thing.Kind, k.noun)
	return false
}

func (c *compiler) nameOf(id bytecode.ThingID) string {
	if name := c.program.Things[id].Name; name != "" {
		return formula.Quote(name)
	}
	return describe(c.program, c.owners[id])
}

// listedNames gives the names typed into an input, with row.column replaced by the names in that cell.
func (p place) listedNames() []string {
	var names []string
	for _, name := range formula.SplitNames(p.source.text) {
		column, fromRow := strings.CutPrefix(formula.Fold(name), "row.")
		if !fromRow || p.scope.row == nil {
			names = append(names, name)
		} else if p.readColumn(column) {
			names = append(names, formula.SplitNames(p.scope.row.cell(column))...)
		}
	}
	return names
}

// walk goes through what an input refers to: known takes the things that are
// known now, and computed the refs that only a run can tell, if it is not nil.
func (p place) walk(key string, k kinds, known func(id bytecode.ThingID), computed func(ref operand)) {
	p = p.at(key)
	visit := func(things []bytecode.ThingID) {
		for _, id := range things {
			p.Grow()
			kind := p.Program.Things[id].Kind
			if computed != nil && (kind == bytecode.Formula || p.Program.Things[id].Type == bytecode.Ref) {
				computed(p.readThing(id))
			} else if p.admits(k, id) {
				known(id)
			}
		}
	}
	for _, wire := range p.m.from[key] {
		switch from := p.m.in.members[wire.card]; {
		case len(from.things) > 0 || from.rows != nil:
			visit(from.things)
		case computed != nil:
			computed(p.pull(from, wire.port, false))
		default:
			p.problem("this needs %s itself, but node %q gives a value", k.noun, from.node.ID)
		}
	}
	if len(p.m.from[key]) > 0 {
		return
	}
	names := p.listedNames()
	if computed != nil && strings.Contains(p.source.text, "(") && slices.ContainsFunc(names, func(n string) bool { return !p.known(n) }) {
		computed(p.formula())
		return
	}
	for _, name := range names {
		p.bound(name, func(b binding) operand {
			visit(b.things())
			return operand{}
		})
	}
}

// things lists what a definition's input refers to, each thing once.
func (p place) things(key string, k kinds) []bytecode.ThingID {
	var list []bytecode.ThingID
	seen := map[bytecode.ThingID]bool{}
	p.eachThing(key, k, func(id bytecode.ThingID) {
		if !seen[id] {
			list, seen[id] = append(list, id), true
		}
	})
	return list
}

// eachThing emits code for each thing that an input names.
func (p place) eachThing(key string, k kinds, emit func(id bytecode.ThingID)) {
	p.walk(key, k, emit, nil)
}

// eachRef emits code for each thing that an input names or computes.
func (p place) eachRef(key string, k kinds, emit func(ref bytecode.Operand)) {
	p.walk(key, k, func(id bytecode.ThingID) { emit(p.ref(id).Operand) }, func(ref operand) {
		emit(p.Convert(ref.Operand, bytecode.Ref))
		p.at(key).harvest()
	})
}

// oneRef compiles an input that refers to a single thing.
func (p place) oneRef(key string, k kinds) bytecode.Operand {
	result, count := p.Register(bytecode.Ref), 0
	p.Move(result, bytecode.Operand{})
	p.eachRef(key, k, func(ref bytecode.Operand) {
		p.Move(result, ref)
		count++
	})
	// A name from outside the worlds is compiled once for each world that has it.
	if found, _ := p.lookUp(strings.Trim(p.text(key), "[]")); count > max(len(found), 1) {
		p.at(key).problem("this takes one item; use Pick to choose among several")
	}
	return result
}

// buyCount compiles a Buy's count.
func (p place) buyCount() int32 {
	if len(p.m.from["count"]) == 0 && formula.Fold(p.text("count")) == "max" {
		return bytecode.Most
	}
	return p.as("count", bytecode.Number).Reg
}

// picker compiles the inputs that Pick and Auto Buy share.
func (p place) picker() int32 {
	picker := bytecode.Picker{By: bytecode.Ranking(p.chosen("by"))}
	picker.Among = p.Routine(func() bytecode.Operand {
		p.eachRef("among", items, func(ref bytecode.Operand) { p.Do(bytecode.Offer, ref.Reg) })
		return bytecode.Operand{}
	})
	p.scope.item = &local{op: bytecode.Item}
	picker.Score = p.code("score", bytecode.Number)
	if !findPort(p.m.inputs, "where").Live {
		picker.Where = p.code("where", bytecode.Bool)
	} else if picker.Where = p.steady("where", bytecode.Bool); p.Program.Routines[picker.Among].Traits&bytecode.Draws != 0 {
		p.at("among").problem("a bot's items cannot be drawn at random; use random in its score")
	}
	p.Program.Pickers = append(p.Program.Pickers, picker)
	return int32(len(p.Program.Pickers) - 1)
}
