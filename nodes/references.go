package nodes

import (
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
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
	size := 0
	split := func(list string) []string {
		if size += len(list); size > formula.MaxListSize {
			p.problem("a list of names may have at most 1 MB; name a Table to mean all its rows")
			return nil
		}
		return formula.SplitNames(list)
	}
	for _, name := range split(p.source.text) {
		column, fromRow := strings.CutPrefix(formula.Fold(name), "row.")
		if !fromRow || p.scope.row == nil {
			names = append(names, name)
		} else if p.readColumn(column) {
			names = append(names, split(p.scope.row.cell(column))...)
		}
	}
	return names
}

// walk goes through what an input refers to: known takes the things that are
// named, each as the ref to a seat's copy, and computed the refs that only a run can
// tell, if it is not nil. For a node that all seats share, a name means every copy.
func (p place) walk(key string, k kinds, known, computed func(ref operand)) {
	p = p.at(key)
	visit := func(things []bytecode.ThingID, seat bytecode.Lazy) {
		everySeat := seat == nil && p.scope.seat == noSeat && computed == nil && key != "currency" && key != "consumes"
		if seat == nil {
			seat = p.ownSeat
		}
		for _, id := range things {
			p.Grow()
			kind := p.Program.Things[id].Kind
			switch {
			case computed != nil && (kind == bytecode.Formula || p.Program.Things[id].Type == bytecode.Ref):
				computed(p.readCopy(id, seat))
			case !p.admits(k, id):
			case everySeat:
				for _, id := range p.c.copiesOf(id) {
					known(p.ref(id))
				}
			default:
				known(p.copyOf(id, seat))
			}
		}
	}
	for _, wire := range p.m.from[key] {
		switch from := p.m.in.members[wire.card]; {
		case len(from.things) > 0 || from.rows != nil:
			visit(from.things, nil)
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
		var seat bytecode.Lazy
		if e, _ := formula.Parse(name); e != nil && e.Kind == formula.Index && e.Args[0].Kind == formula.Name && !p.known(name) {
			inside := p
			inside.source.outline = &outline{}
			name, seat = e.Args[0].Text, func() bytecode.Operand { return inside.seatIn(e.Args[1]) }
		}
		p.bound(name, func(b binding) operand {
			if seat == nil || p.seated(b) {
				visit(b.things(), seat)
			}
			return operand{}
		})
	}
}

// things lists what a definition's input refers to, each thing once.
func (p place) things(key string, k kinds) []bytecode.ThingID {
	var list []bytecode.ThingID
	seen := map[bytecode.ThingID]bool{}
	p.walk(key, k, func(ref operand) {
		if !ref.Constant && p.scope.seat != flowSeat {
			p.at(key).problem("here a seat must be given as a number, as in Gold[2]")
		}
		if id := ref.things[0]; !seen[id] {
			list, seen[id] = append(list, id), true
		}
	}, nil)
	return list
}

// assign compiles a write of an input's value to each variable that the node names.
func (p place) assign(op bytecode.Op, key string) {
	p.walk("variable", variables, func(variable operand) {
		t := p.Program.Things[variable.things[0]].Type
		if op == bytecode.Increase && (t == bytecode.Bool || t == bytecode.Ref) {
			p.at("variable").problem("%s holds %s, to which nothing can be added", p.c.nameOf(variable.things[0]), t)
		}
		if value := p.as(key, t); op == bytecode.StoreAt && variable.Constant {
			p.Put(bytecode.Store, int32(variable.things[0]), value)
		} else {
			p.Put(op, variable.Reg, value)
		}
	}, nil)
	p.follow("next")
}

// eachRef emits code for each thing that an input names or computes.
func (p place) eachRef(key string, k kinds, emit func(ref bytecode.Operand)) {
	p.walk(key, k, func(ref operand) { emit(ref.Operand) }, func(ref operand) {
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
