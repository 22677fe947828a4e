package graph

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/graph/internal/align"
)

// The lists of names that a [Sighting] can be of.
const (
	thingNames    = "things"    // a node's one name, or those of a table's rows
	fieldNames    = "fields"    // a Unit Kind's
	scenarioNames = "scenarios" // the project's
)

// A declarer is one list of names.
type declarer struct {
	List  string `json:"list"`
	Graph string `json:"graph"`
	ID    string `json:"id"`
}

// A Sighting says where a name was declared. Its neighbours tell a renamed row from a removed one.
type Sighting struct {
	declarer
	// Names is a run of the list, and At the name's place in that.
	Names []string `json:"names"`
	At    int      `json:"at"`
}

// declared is a list of names as it is now.
type declared struct {
	names, folded []string
	has           map[string]bool
}

func (m *merge) namesOf(of declarer) *declared {
	if known := m.declared[of]; known != nil {
		return known
	}
	var names []string
	switch home, n := m.node(of.Graph, of.ID); {
	case of.List == scenarioNames:
		for _, s := range m.head.Scenarios {
			names = append(names, s.Name)
		}
	case n == nil:
	case of.List == fieldNames:
		for _, f := range formula.SplitFields(n.Values[fieldsKey]) {
			names = append(names, f.Name)
		}
	case len(n.Table) == 0:
		names = []string{n.Values[nameKey]}
	default:
		names = home.rowNames(n, n.Table)
	}
	list := &declared{has: map[string]bool{}}
	for _, name := range names {
		if folded := formula.Fold(name); folded != "" {
			list.names, list.folded, list.has[folded] = append(list.names, name), append(list.folded, folded), true
		}
	}
	m.declared[of] = list
	return list
}

// A renaming is a name that has changed since it was seen.
type renaming struct{ list, old, name string }

type renames []renaming

func (m *merge) renamesSince(sightings []Sighting) (found renames, err error) {
	for _, s := range sightings {
		if s.At < 0 || s.At >= len(s.Names) {
			continue
		}
		old, now := s.Names[s.At], m.namesOf(s.declarer)
		if now.has[formula.Fold(old)] || len(now.names) == 0 {
			continue
		}
		if len(now.names) > formula.MaxFields {
			if err := m.search(); err != nil {
				return nil, err
			}
		}
		seen := make([]string, len(s.Names))
		for i, name := range s.Names {
			seen[i] = formula.Fold(name)
		}
		if at := align.Places(seen, now.folded)[s.At]; at != align.Gone && formula.ValidName(now.names[at]) == nil {
			found = append(found, renaming{s.List, old, now.names[at]})
		}
		if len(found) > maxCompounds {
			return nil, tooLarge(tooMuchToMerge.With())
		}
	}
	return found, nil
}

// of gives what a name in a list is called now.
func (all renames) of(list, name string) string {
	if i := slices.IndexFunc(all, func(r renaming) bool { return r.list == list && sameName(r.old, name) }); i >= 0 {
		return all[i].name
	}
	return name
}

// before gives what a thing was called.
func (all renames) before(name string) string {
	if i := slices.IndexFunc(all, func(r renaming) bool { return r.list == thingNames && sameName(r.name, name) }); i >= 0 {
		return all[i].old
	}
	return name
}

// inSlot rewrites a slot's text. Each name goes by way of a stand-in, since one may have taken another's place.
func (all renames) inSlot(c *Catalogue, s slot) (string, error) {
	original := s.text
	rewrite := func(list, old, name string) {
		switch list {
		case thingNames:
			s.text = s.renamed(old, name)
		case fieldNames:
			s.text = s.fieldRenamed(old, name, c.fieldOwners(old))
		}
	}
	standIn := func(i int) string { return fmt.Sprintf("_renamed_%d_", i) }
	for i, r := range all {
		before := s.text
		if rewrite(r.list, r.old, standIn(i)); s.text != before && r.list == thingNames && s.hides(r.name) {
			return original, conflict(renamedToHiddenName.With(r.old, r.name))
		}
	}
	for i, r := range all {
		if strings.Contains(s.text, standIn(i)) {
			rewrite(r.list, standIn(i), r.name)
		}
	}
	return s.text, nil
}

// inValue rewrites the value of an edit that sets a slot.
func (m *merge) inValue(e Edit, value json.RawMessage, names renames) (json.RawMessage, error) {
	s, n := m.node(e.Graph, e.ID)
	var place slot
	if len(names) == 0 || n == nil || json.Unmarshal(value, &place.text) != nil || place.text == "" {
		return value, nil
	}
	inputs, _ := m.ports(m.catalogue, n)
	if port := findPort(inputs, e.Port); e.Op == opSetValue && port != nil {
		place.port = *port
	} else if e.Op == opSetCell && e.Row > 0 && len(n.Table) > 0 && e.Column >= 0 && e.Column < len(n.Table[0]) {
		place.port = m.columns(s, n)[e.Column]
	}
	text, err := names.inSlot(m.catalogue, place)
	return encode(text), err
}

// follow copies a node of a graph, with its texts rewritten.
func (m *merge) follow(s *sheet, n *Node, names renames) (*Node, error) {
	if len(names) == 0 {
		return n, nil
	}
	followed := *n
	followed.Values, followed.Table = maps.Clone(n.Values), cloneTable(n.Table)
	for _, place := range m.slotsOf(s, n) {
		text, err := names.inSlot(m.catalogue, place)
		switch {
		case err != nil:
			return n, err
		case place.at.Op == opSetValue:
			followed.Values[place.at.Port] = text
		default:
			followed.Table[place.at.Row][place.at.Column] = text
		}
	}
	return &followed, nil
}
