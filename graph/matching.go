package graph

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tickloom/graph/formula"
)

// MatchingKey is the input of a Table node that holds its [Matching].
const MatchingKey = "columns"

// A Matching gives the title of the column that fills an input, by the input's key in lower case.
// An input that it leaves out takes the column of its own name, and one with an empty title takes none.
type Matching map[string]string

var matchingEntry = regexp.MustCompile(`(\w+)\s*:\s*("(?:[^"\\]|\\.)*"|[^,]*)`)

// ParseMatching reads a list such as: cost: BaseCost, rate: "Gold, a second".
func ParseMatching(text string) Matching {
	m := Matching{}
	for _, entry := range matchingEntry.FindAllStringSubmatch(text, maxColumns) {
		title := strings.TrimSpace(entry[2])
		if strings.HasPrefix(title, `"`) {
			_ = json.Unmarshal([]byte(title), &title) // what is not well quoted stands as it is
		}
		m[strings.ToLower(entry[1])] = title
	}
	return m
}

// String spells the matching as [ParseMatching] reads it.
func (m Matching) String() string {
	var entries []string
	for _, input := range slices.Sorted(maps.Keys(m)) {
		title := m[input]
		if title == "" || strings.ContainsAny(title, "\",\r\n") {
			title = string(encode(title))
		}
		entries = append(entries, input+": "+title)
	}
	return strings.Join(entries, ", ")
}

// Title is that of the column which would fill an input, or "".
func (m Matching) Title(input string) string {
	if title, matched := m[strings.ToLower(input)]; matched {
		return title
	}
	return input
}

// Column finds the column that fills an input, or gives -1.
func (m Matching) Column(header []string, input string) int {
	title := formula.Fold(m.Title(input))
	return slices.IndexFunc(header, func(other string) bool { return title != "" && formula.Fold(other) == title })
}

// MatchingOf gives a Table node's matching. If that leaves its rows without names,
// a definition that it is wired to can name them by a column, with a Name such as row.title.
func MatchingOf(table *Node, definitions []*Node) Matching {
	m := ParseMatching(table.Values[MatchingKey])
	for _, n := range definitions {
		e, err := formula.Parse(n.Values[nameKey])
		if err == nil && e.Kind == formula.Field && e.Args[0].Kind == formula.Name && sameName(e.Args[0].Text, "row") &&
			(len(table.Table) == 0 || m.Column(table.Table[0], nameKey) < 0) {
			m[nameKey] = e.Text
		}
	}
	return m
}

// Matching is [MatchingOf] for one of the graph's tables.
func (g *Graph) Matching(table *Node) Matching {
	return MatchingOf(table, slices.DeleteFunc(slices.Clone(g.Nodes), func(n *Node) bool {
		return !strings.Contains(n.Values[nameKey], ".") ||
			!slices.ContainsFunc(g.Wires, func(w Wire) bool { return w.From.Node == table.ID && w.To.Node == n.ID })
	}))
}

// matching is [MatchingOf] for a table of the graph.
func (s *sheet) matching(table *Node) Matching {
	var definitions []*Node
	for _, w := range s.wiresAt(table.ID) {
		if n, ok := s.nodes.get(w.To.Node); ok && w.From.Node == table.ID {
			definitions = append(definitions, n)
		}
	}
	return MatchingOf(table, definitions)
}
