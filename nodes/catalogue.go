// Package nodes owns the catalogue of node types, one declaration a node, and
// the compiler that turns a project into a program for package sim.
package nodes

import (
	"slices"
	"strings"
	"sync"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// A declaration is all there is to know about a node type: what the editor
// shows, and what the node compiles to.
type declaration struct {
	id, title, help string
	inputs, outputs []graph.Port
	keywords        string
	// function is how a formula calls the node, if it can.
	function string
	// kind is the kind of thing that the node defines, if it does.
	kind bytecode.Kind
	// define describes a thing, or adds to the things that the node targets.
	define func(p place)
	// listen registers an event, whose flow act then begins.
	listen func(p place, event bytecode.Event)
	// act emits the node's step of a flow.
	act func(p place)
	// value emits a data output.
	value func(p place, port string) operand
}

// A section is the declarations of one category.
type section struct {
	category     graph.Category
	declarations []declaration
}

func sections() []section {
	return []section{
		{graph.Idle, idleNodes()},
		{graph.World, slices.Concat(worldNodes(), arenaNodes())},
		{graph.Gameplay, slices.Concat(eventNodes(), flowNodes(), playNodes(), unitNodes(), functionNodes())},
		{graph.Data, slices.Concat(dataNodes(), operationNodes(), groupNodes(), queryNodes())},
	}
}

// Catalogue lists every node type.
func Catalogue() *graph.Catalogue { return catalogue() }

var catalogue = sync.OnceValue(func() *graph.Catalogue {
	var types []graph.NodeType
	for _, s := range sections() {
		for _, d := range s.declarations {
			types = append(types, graph.NodeType{
				ID: d.id, Title: d.title, Category: s.category, Help: d.help,
				Inputs:   append([]graph.Port{}, d.inputs...),
				Outputs:  append([]graph.Port{}, d.outputs...),
				Keywords: strings.Fields(d.keywords), Reads: d.kind.FieldNames(), Function: d.function,
			})
		}
	}
	return graph.NewCatalogue(types)
})

var declarations = sync.OnceValue(func() map[string]*declaration {
	byID := map[string]*declaration{}
	for _, s := range sections() {
		for i, d := range s.declarations {
			byID[d.id] = &s.declarations[i]
		}
	}
	return byID
})
