package flowmap

import (
	"strconv"

	"tickloom/sim/bytecode"
)

// rest is the row that stands for all those past [mostRows].
const rest = mostRows + 1

// placeOf is the box that a site belongs to, with every table open.
func placeOf(code *bytecode.Program, site bytecode.SiteID) Place {
	s := &code.Sites[site]
	return Place{Graph: s.Graph, Node: s.Node, Row: min(s.Row, rest)}
}

func placeOfThing(code *bytecode.Program, id bytecode.ThingID) Place {
	return placeOf(code, code.Things[id].Site)
}

// whole is the node that a row belongs to.
func (p Place) whole() Place { return Place{Graph: p.Graph, Node: p.Node} }

// key names the place on the Map of a graph.
func (p Place) key(world string) string {
	key := p.Node
	if p.Graph != world {
		key = p.Graph + "/" + key
	}
	if p.Row > 0 {
		key += "#" + strconv.Itoa(p.Row)
	}
	return key
}

// arrowKey names an arrow by its ends' keys, in the order that its verb has them.
func arrowKey(from string, verb Verb, to string) string { return from + " " + string(verb) + " " + to }
