package intake

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// What a sheet writes for an upgrade that works on every generator.
var everything = []string{"all", "everything", "global", "*", "all buildings", "all generators", "all businesses", "전체", "모두", "全て", "すべて", "全体"}

// column lists the cells of the table that fill an input.
func (t Table) column(key string) []string { return t.cellsAt(t.matching().Column(t.header(), key)) }

func (t Table) cellsAt(at int) (cells []string) {
	for i, row := range t.Node.Table {
		if i > 0 && at >= 0 && at < len(row) {
			cells = append(cells, strings.TrimSpace(row[at]))
		}
	}
	return cells
}

func (t Table) makes(nodeType string) bool {
	return slices.ContainsFunc(t.definitions(), func(n *graph.Node) bool { return n.Type == nodeType })
}

// declared has the folded names of a project's cards and rows.
func declared(p *graph.Project) map[string]bool {
	names := map[string]bool{}
	for _, g := range p.Graphs {
		for _, n := range g.Nodes {
			names[formula.Fold(n.Values["name"])] = true
		}
	}
	for _, t := range Tables(p) {
		for _, name := range t.column("name") {
			names[formula.Fold(name)] = true
		}
	}
	return names
}

// resourcesOf gives the names of a project's resources, by their folded ones.
func resourcesOf(p *graph.Project) map[string]string {
	names := map[string]string{}
	for _, g := range p.Graphs {
		for _, n := range g.Nodes {
			if n.Type == resourceType {
				names[formula.Fold(n.Values["name"])] = n.Values["name"]
			}
		}
	}
	for _, t := range Tables(p) {
		if t.makes(resourceType) {
			for _, name := range t.column("name") {
				names[formula.Fold(name)] = name
			}
		}
	}
	delete(names, "")
	return names
}

// unused gives a name, with the least number after it that it needs.
func unused(name, gap string, taken func(string) bool) string {
	given := name
	for n := 2; taken(given); n++ {
		given = fmt.Sprint(name, gap, n)
	}
	return given
}

// aliases gives the list of names that a sheet means by a row's id, and by a word such as All. An id that two rows have means neither.
func (t Table) aliases() map[string]string {
	aliases := map[string]string{}
	var generators []string
	for _, other := range Tables(t.Project) {
		if other.Graph != t.Graph || other.Node == t.Node || len(other.definitions()) == 0 {
			continue
		}
		if other.makes(generatorType) && other.Name() != "" {
			generators = append(generators, listed(other.Name()))
		}
		id := slices.IndexFunc(other.header(), func(title string) bool { return isID.MatchString(title) })
		for i, name := range other.column("name") {
			if row := other.Node.Table[i+1]; id >= 0 && id < len(row) && other.makes(generatorType) {
				if _, twice := aliases[formula.Fold(row[id])]; twice {
					name = ""
				}
				aliases[formula.Fold(row[id])] = listed(name)
			}
		}
	}
	for _, word := range everything {
		aliases[word] = strings.Join(generators, ", ")
	}
	return aliases
}

var isID = regexp.MustCompile(`(?i)^(id|key|code|no\.?|#|index|\w+[ _]id)$|\p{Ll}(?-i:I[dD])$`)

// listed is a name as a list of names spells it.
func listed(name string) string {
	if strings.Contains(name, ",") {
		return formula.Quote(name)
	}
	return name
}

// resolve rewrites the cells that refer to things by what is not their name.
func (t Table) resolve(r *Reading, fills map[int]graph.Port) {
	var names map[string]bool
	var aliases map[string]string
	for _, column := range slices.Sorted(maps.Keys(fills)) {
		if fills[column].Key != "target" || fills[column].Field != graph.NamesField {
			continue
		}
		if names == nil {
			names, aliases = declared(t.Project), t.aliases()
		}
		noted := false
		for _, row := range r.Rows[1:] {
			if key := formula.Fold(row[column]); !names[key] && aliases[key] != "" {
				if !noted {
					r.Notes, noted = append(r.Notes, fmt.Sprintf("Targets go by their names: %.40s is read as %.60s.", row[column], aliases[key])), true
				}
				row[column] = aliases[key]
			}
		}
	}
}
