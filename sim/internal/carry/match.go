// Package carry owns what an edit of a project means for a run of it: which part of the new program
// each part of the old one has become, and what a person must be told. Each package that holds state moves its own.
package carry

import (
	"strconv"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
)

// A Match pairs the parts of a program with those of an edited one.
type Match struct {
	Old, New *bytecode.Program
	notes

	// things and sites go from old to new, and before the other way.
	things, before []bytecode.ThingID
	sites          map[bytecode.SiteID]bytecode.SiteID
	slots          map[port]int32
	// kinds holds each old unit kind's new ordinal, for the world that is carried.
	kinds map[uint8]uint8
}

type port struct {
	site bytecode.SiteID
	key  string
}

// An address is where a site is. A copy that all seats share is taken for the first seat's.
type address struct {
	node string
	row  int
	seat int32
}

func addressOf(site *bytecode.Site) address {
	node := strings.TrimSuffix(site.Key, "@"+strconv.Itoa(int(site.Seat)))
	return address{strings.TrimSuffix(node, "#"+strconv.Itoa(site.Row)), site.Row, max(site.Seat, 1)}
}

// Pair matches two programs.
func Pair(old, edited *bytecode.Program) *Match {
	m := &Match{
		Old: old, New: edited, things: make([]bytecode.ThingID, len(old.Things)), before: make([]bytecode.ThingID, len(edited.Things)),
		sites: map[bytecode.SiteID]bytecode.SiteID{}, slots: map[port]int32{}, kinds: map[uint8]uint8{},
	}
	m.pairThings()
	m.pairSites()
	for i, slot := range edited.Slots {
		m.slots[port{slot.Site, slot.Port}] = int32(i)
	}
	return m
}

// An identity is one way to know a thing again.
type identity struct {
	address
	kind        bytecode.Kind
	graph, name string
}

func identityOf(p *bytecode.Program, id int) identity {
	t := &p.Things[id]
	return identity{addressOf(&p.Sites[t.Site]), t.Kind, p.Scripts[t.Script].Graph, formula.Fold(t.Name)}
}

// pairThings knows a node by its id, and a row by its name, since rows move. What is left is known by
// its name alone, as after a cut and paste. A row that is still left has been renamed, if it is where another was.
func (m *Match) pairThings() {
	m.pairBy(func(i identity, _ bool) (identity, bool) { i.name = ""; return i, i.row == 0 })
	m.pairBy(func(i identity, _ bool) (identity, bool) { i.row = 0; return i, i.name != "" })
	m.pairBy(func(i identity, local bool) (identity, bool) { i.node, i.row = "", 0; return i, i.name != "" && !local })

	rows := m.unpaired(func(i identity, _ bool) (identity, bool) { i.name = ""; return i, i.row > 0 })
	shifts := map[string]int{}
	for id := 1; id < len(m.Old.Things); id++ {
		was := identityOf(m.Old, id)
		if to := m.things[id]; to != bytecode.None {
			if now := addressOf(&m.New.Sites[m.New.Things[to].Site]); now.node == was.node {
				shifts[was.node] = now.row - was.row
			}
			continue
		}
		was.name, was.row = "", was.row+shifts[was.node]
		m.join(id, rows[was])
	}
}

// A reduction keeps the part of an identity that one way of pairing compares, and reports whether that way applies.
type reduction func(i identity, local bool) (identity, bool)

func (m *Match) unpaired(reduce reduction) map[identity]bytecode.ThingID {
	found := map[identity]bytecode.ThingID{}
	for id := len(m.New.Things) - 1; id > 0; id-- {
		if key, applies := reduce(identityOf(m.New, id), m.New.Things[id].Local); applies && m.before[id] == bytecode.None {
			found[key] = bytecode.ThingID(id)
		}
	}
	return found
}

func (m *Match) pairBy(reduce reduction) {
	found := m.unpaired(reduce)
	for id := 1; id < len(m.Old.Things); id++ {
		if m.things[id] != bytecode.None {
			continue
		}
		if key, applies := reduce(identityOf(m.Old, id), m.Old.Things[id].Local); applies {
			m.join(id, found[key])
		}
	}
}

func (m *Match) join(old int, to bytecode.ThingID) {
	if to != bytecode.None && m.before[to] == bytecode.None {
		m.things[old], m.before[to] = to, bytecode.ThingID(old)
		m.sites[m.Old.Things[old].Site] = m.New.Things[to].Site
	}
}

// pairSites knows a site by its address or else, as after a collapse into a function, by its node's id.
func (m *Match) pairSites() {
	taken := map[bytecode.SiteID]bool{}
	for _, to := range m.things {
		if to != bytecode.None {
			taken[m.New.Things[to].Site] = true
		}
	}
	byNode := func(p *bytecode.Program, site *bytecode.Site) address {
		return address{p.Scripts[site.Script].Graph + "\x00" + site.Node, site.Row, max(site.Seat, 1)}
	}
	for _, keyOf := range []func(*bytecode.Program, *bytecode.Site) address{
		func(_ *bytecode.Program, site *bytecode.Site) address { return addressOf(site) }, byNode,
	} {
		free := map[address]bytecode.SiteID{}
		for i := range m.New.Sites {
			if !taken[bytecode.SiteID(i)] {
				free[keyOf(m.New, &m.New.Sites[i])] = bytecode.SiteID(i)
			}
		}
		for i := range m.Old.Sites {
			site := &m.Old.Sites[i]
			_, paired := m.sites[bytecode.SiteID(i)]
			if to, found := free[keyOf(m.Old, site)]; found && !paired && !taken[to] && m.New.Sites[to].Waits == site.Waits {
				m.sites[bytecode.SiteID(i)], taken[to] = to, true
			}
		}
	}
}

// Thing is what an old thing has become, or [bytecode.None].
func (m *Match) Thing(old bytecode.ThingID) bytecode.ThingID { return m.things[old] }

// Before is what a new thing was, or [bytecode.None].
func (m *Match) Before(id bytecode.ThingID) bytecode.ThingID { return m.before[id] }

// Site is what an old site has become.
func (m *Match) Site(old bytecode.SiteID) (site bytecode.SiteID, found bool) {
	site, found = m.sites[old]
	return site, found
}

// Rows gives each new row's place in an old list, or -1. It knows a row by its name, or else by where it stands.
func Rows(old, edited []string) []int {
	places, used := make([]int, len(edited)), make([]bool, len(old))
	byName := map[string][]int{}
	for i, name := range old {
		byName[name] = append(byName[name], i)
	}
	for i, name := range edited {
		if places[i] = -1; len(byName[name]) > 0 {
			places[i], byName[name] = byName[name][0], byName[name][1:]
			used[places[i]] = true
		}
	}
	next := 0
	for i := range places {
		if places[i] < 0 && next < len(old) && !used[next] {
			places[i], used[next] = next, true
		}
		if places[i] >= 0 {
			next = places[i] + 1
		}
	}
	return places
}
