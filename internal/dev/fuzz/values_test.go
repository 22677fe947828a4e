package fuzz

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/nodes"
)

// referents gives the kinds of node that each list of names usually means.
var referents = map[string][]string{
	"resource": {"resource"}, "currency": {"resource"}, "consumes": {"resource"}, "gives": {"resource"},
	"produces": {"resource", "generator"}, "resets": {"resource", "generator", "upgrade", "variable"},
	"target": {"generator", "upgrade", "income", "formula", "table"}, "among": {"generator", "upgrade", "table"},
	"item": {"generator", "upgrade"}, "layer": {"prestige"}, "variable": {"variable"}, "kind": {"unitKind"},
	"recipe": {"recipe"}, "loot": {"loot"},
}

// value makes up something to type into a port.
func (m *mutation) value(n *graph.Node, port graph.Port) string {
	m.locals = port.Locals
	switch port.Field {
	case graph.ChoiceField:
		return one(m, port.Choices...)
	case graph.GraphField:
		return m.graphOf(port.Profile)
	case graph.NameField:
		return cmp.Or(n.Values[port.Key], "Of "+n.ID)
	case graph.PortsField:
		return one(m, "x", "x, y", "y: vec, x: any", "x: ref, y: bool", "x: fixed, y: quantity", "x, y, w: world, h: host")
	case graph.NamesField:
		name := func() string { return m.name(referents[port.Key]...) }
		return one(m, name(), name(), name(), name(), name()+", "+name(), name()+"[2]", m.name())
	case graph.AmountsField:
		entry := func() string {
			return m.name("resource", "generator", "upgrade") + ": " + m.formula(graph.Number, m.IntN(3))
		}
		return one(m, entry(), entry(), entry()+", "+entry(), m.name())
	case graph.FormulaField:
		return m.formula(port.Type, m.IntN(4))
	}
	switch port.Key {
	case "fields":
		return one(m, "hp = 3, foe: ref", "hp, home: vec, busy = true, foe: ref, price", "count = 2", "")
	case "field", "health":
		return one(m, "hp", "hp", "home", "foe", "busy", "pos", "owner", "selected")
	}
	return one(m, "Poke", "Ping", "Last", "SetPlayspeed")
}

func (m *mutation) graphOf(profile graph.GraphContextProfile) string {
	var ids []string
	for _, g := range m.project.Graphs {
		if g.Profile == profile {
			ids = append(ids, g.ID)
		}
	}
	return one(m, ids...)
}

// declared chooses a name that a node of one of the types declares, or with none given, of any.
func (m *mutation) declared(types ...string) (name string, by *graph.Node) {
	var candidates []*graph.Node
	for _, g := range m.project.Graphs {
		for _, n := range g.Nodes {
			category, short, _ := strings.Cut(n.Type, ".")
			if category != "gameplay" && n.Values["name"] != "" && (types == nil || slices.Contains(types, short)) {
				candidates = append(candidates, n)
			}
		}
	}
	if by = one(m, candidates...); by == nil {
		return "1", &graph.Node{Type: "data.add"}
	}
	return formula.Quote(by.Values["name"]), by
}

func (m *mutation) name(types ...string) string {
	name, _ := m.declared(types...)
	return name
}

func (m *mutation) formula(t graph.PortType, depth int) string {
	if depth > 0 && m.IntN(6) == 0 {
		return m.call(t, depth)
	}
	switch t {
	case graph.Bool:
		if depth > 0 && m.IntN(3) == 0 {
			return fmt.Sprintf("(%s) %s (%s)", m.formula(t, depth-1), one(m, "and", "or", "and not", "="), m.formula(t, depth-1))
		}
		return m.number(depth-1) + one(m, " < ", " <= ", " > ", " >= ", " = ", " != ") + m.number(depth-1)
	case graph.Vec:
		made := fmt.Sprintf("vec(%s, %s)", m.number(depth-1), m.number(depth-1))
		return one(m, made, made, made+" * "+m.number(0), "V", "unit.pos", "R.pos", "unit.foe.home - "+made)
	case graph.Ref:
		return one(m, m.name("generator", "upgrade", "resource", "unitKind"), "R", "unit", "unit.foe", "none")
	case graph.Number, graph.Fixed:
		return m.number(depth)
	}
	return m.formula(one(m, graph.Number, graph.Number, graph.Number, graph.Bool, graph.Vec, graph.Ref), depth)
}

// call makes up a call of any function in the catalogue that gives the type.
func (m *mutation) call(t graph.PortType, depth int) string {
	f := one(m, slices.DeleteFunc(slices.Clone(nodes.Catalogue().Types()), func(f graph.NodeType) bool {
		return f.Function == "" || !f.Outputs[0].Type.Fits(cmp.Or(t, graph.Any))
	})...)
	var arguments []string
	for _, port := range f.Inputs {
		switch {
		case port.Field == graph.NamesField:
			arguments = append(arguments, m.name("table", "generator"))
		case port.Type == graph.Any:
			arguments = append(arguments, m.formula(t, depth-1))
		default:
			outer := m.locals
			m.locals = slices.Concat(outer, port.Locals)
			arguments, m.locals = append(arguments, m.formula(port.Type, depth-1)), outer
		}
	}
	return f.Function[:strings.IndexByte(f.Function, '(')+1] + strings.Join(arguments, ", ") + ")"
}

func (m *mutation) number(depth int) string {
	switch roll := m.IntN(20); {
	case depth > 0 && roll < 5:
		return m.call(graph.Number, depth)
	case depth > 0:
		return "(" + m.number(depth-1) + one(m, " + ", " + ", " - ", " * ", " * ", " / ", " % ", " ^ ") + m.number(depth-1) + ")"
	case roll < 7:
		return one(m, "0", "1", "1", "2", "3", "10", "60", "0.5", "0.01", "1.15")
	case roll < 9:
		return one(m, "-1", "-0.3", "1e-9", "1e-40", "2147483647", "1e10", "1e19", "1e40", "1e308", "1e8999999999999999", "1e-8999999999999999")
	case roll < 11:
		return one(m, "time", "tick")
	case roll < 13 && len(m.locals) > 0:
		local := one(m, m.locals...)
		if local == "item" || local == "target" {
			local += one(m, ".price", ".owned", ".bought", ".output")
		}
		return local
	case roll < 14:
		return one(m, "unit.hp", "unit.id", "unit.pos.x", "unit.foe.hp", "unit.owner", "R.hp", "R.price", "V.y", "seat", "hasPlayer(2)", "row.cost")
	}
	name, by := m.declared("resource", "generator", "upgrade", "variable", "parameter", "formula", "prestige", "milestone", "unitKind", "income")
	if by.Values["perSeat"] == "true" {
		name += one(m, "", "[1]", "[2]", "[1 + tick % 2]")
	}
	if reads := nodes.Catalogue().Type(by.Type).Reads; len(reads) > 0 {
		name += "." + one(m, reads...)
	}
	return name
}
