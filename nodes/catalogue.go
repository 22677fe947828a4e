// Package nodes owns the catalogue of node types, one declaration a node, and the two stages
// that turn a project into a program for package sim: internal/check, then internal/emit.
package nodes

import (
	"slices"
	"strings"
	"sync"

	"tickloom/graph"
	"tickloom/nodes/internal/check"
)

// Short names for what every declaration uses.
type (
	declaration = check.Declaration
	place       = check.Place
	acting      = check.Acting
	operand     = check.Operand
)

// A section is the declarations of one category.
type section struct {
	category     graph.Category
	declarations []declaration
}

func sections() []section {
	return []section{
		{graph.Idle, idleNodes()},
		{graph.World, slices.Concat(worldNodes(), wareNodes(), workNodes(), pacingNodes(), arenaNodes(), []declaration{coverNode()})},
		{graph.Gameplay, slices.Concat(eventNodes(), flowNodes(), playNodes(), sellingNodes(), craftingNodes(), []declaration{assigning()}, unitNodes(), functionNodes())},
		{graph.Data, slices.Concat(dataNodes(), operationNodes(), groupNodes(), queryNodes())},
	}
}

// Catalogue lists every node type.
func Catalogue() *graph.Catalogue { return language().Catalogue }

var language = sync.OnceValue(func() *check.Language { return languageOf(sections()) })

func languageOf(sections []section) *check.Language {
	var types []graph.NodeType
	var all []*declaration
	for _, s := range sections {
		for _, d := range s.declarations {
			all, types = append(all, &d), append(types, graph.NodeType{
				ID: d.ID, Title: d.Title, Category: s.category, Help: d.Help,
				Inputs:   append([]graph.Port{}, d.Inputs...),
				Outputs:  append([]graph.Port{}, d.Outputs...),
				Keywords: strings.Fields(d.Keywords), Reads: d.Kind.FieldNames(), Function: d.Function,
			})
		}
	}
	return check.NewLanguage(graph.NewCatalogue(types), all, borrowed())
}
