package flowmap

import (
	"slices"
	"strconv"
)

const (
	// shortTable is the most rows of a table that begins open.
	shortTable = 12
	// mostFanned is how many arrows of one verb a box may send, goods aside, before they are all faint.
	mostFanned = 3
	// hues is how many resources have a colour of their own: the one that they have in the World panel and on charts.
	hues = 8
)

// fold gives the Map a box for each thing that shows, and one arrow for all the links between two boxes.
func (m *Map) fold(e *economy, open map[string]bool) {
	boxes, firstHue, stocks := map[Place]*Box{}, map[*group]int{}, 0
	for _, kind := range [...]Kind{Resource, Units} {
		for _, g := range e.groups {
			if g.kind == kind {
				firstHue[g], stocks = stocks, stocks+max(g.count, 1)
			}
		}
	}
	add := func(g *group, row int, name string) *Box {
		at := Place{g.Graph, g.Node, row}
		b := &Box{Key: at.key(m.Graph), Place: at, Kind: g.kind, Name: name, caption: g.caption}
		if first, has := firstHue[g]; has {
			b.hue = (first+max(row-1, 0))%hues + 1
		}
		m.Boxes, boxes[at] = append(m.Boxes, b), b
		return b
	}
	ringed := e.ringedTables()
	for _, g := range e.groups {
		opened, chosen := open[g.Node]
		if !chosen {
			opened = kinds[g.kind].opens && g.count <= shortTable
		}
		switch {
		case len(m.Boxes) >= mostBoxes:
			m.Omitted++
			continue
		case !opened || g.count == 0:
			add(g, 0, g.name).Rows = g.count
			continue
		}
		// Rows that other things come between cannot stand in one list.
		var frame *Box
		if !g.kind.holds() && !ringed[g.Place] {
			frame = add(g, 0, g.name)
			frame.Rows, frame.Open = g.count, true
		}
		for i, name := range slices.Concat(g.rows, []string{strconv.Itoa(g.count-mostRows) + " more"}) {
			if i == len(g.rows) && g.count <= mostRows || name == "" {
				continue
			}
			b := add(g, i+1, name)
			if b.Row == rest {
				b.Rows = g.count - mostRows
			}
			if frame != nil {
				b.frame, frame.rows = frame, append(frame.rows, b)
			}
		}
	}
	m.joinBoxes(e.links, func(at Place) *Box {
		if b := boxes[at]; b != nil {
			return b
		}
		return boxes[at.whole()]
	})
	m.fadeCrowds()
}

// ringedTables finds the tables whose goods come back to them by way of other nodes.
func (e *economy) ringedTables() map[Place]bool {
	next := map[Place][]Place{}
	for _, l := range e.links {
		from, to := l.from.whole(), l.to.whole()
		if e.byNode[l.from.whole()].kind == Resource && e.byNode[from].count > 0 {
			from = l.from
		}
		if e.byNode[to].kind == Resource && e.byNode[to].count > 0 {
			to = l.to
		}
		if l.against {
			from, to = to, from
		}
		if l.verb.carries() && from != to && !slices.Contains(next[from], to) {
			next[from] = append(next[from], to)
		}
	}
	ringed := map[Place]bool{}
	for _, g := range e.groups {
		if g.count == 0 {
			continue
		}
		seen := map[Place]bool{}
		for queue := slices.Clone(next[g.Place]); len(queue) > 0; queue = queue[1:] {
			if at := queue[0]; !seen[at] {
				seen[at], queue = true, append(queue, next[at]...)
			}
		}
		ringed[g.Place] = seen[g.Place]
	}
	return ringed
}

func (m *Map) joinBoxes(links []link, boxAt func(Place) *Box) {
	// What touches several rows of a list, and moves no goods, has one arrow to the list's frame.
	type bundle struct {
		from, to *Box
		verb     Verb
	}
	tails, heads := map[bundle]*Box{}, map[bundle]*Box{}
	widen := func(ends map[bundle]*Box, key bundle, b *Box) {
		if seen := ends[key]; seen != nil && seen != b {
			b = b.outer()
		}
		ends[key] = b
	}
	links = slices.DeleteFunc(slices.Clone(links), func(l link) bool { return boxAt(l.from) == nil || boxAt(l.to) == nil })
	for _, l := range links {
		from, to := boxAt(l.from), boxAt(l.to)
		key := bundle{from.outer(), to.outer(), l.verb}
		widen(tails, key, from)
		widen(heads, key, to)
	}
	made := map[string]*Arrow{}
	for _, l := range links {
		from, to := boxAt(l.from), boxAt(l.to)
		rowToRow := from.frame != nil && to.frame != nil && l.verb != Pays
		if key := (bundle{from.outer(), to.outer(), l.verb}); !l.verb.carries() && !rowToRow {
			from, to = tails[key], heads[key]
		}
		key := arrowKey(from.Key, l.verb, to.Key)
		if from == to && (from.Rows > 0 || l.verb != Makes && l.verb != Feeds) {
			continue
		}
		if a := made[key]; a != nil {
			if a.Place != l.written {
				a.Row = 0
			}
			if a.caption != l.caption {
				a.caption = ""
			}
			continue
		}
		if l.against {
			from, to = to, from
		}
		if l.written.Row == rest {
			l.written.Row = 0
		}
		made[key] = &Arrow{Key: key, Verb: l.verb, From: from.Key, To: to.Key, Place: l.written, Against: l.against, from: from, to: to, caption: l.caption}
		m.Arrows = append(m.Arrows, made[key])
	}
}

// busy finds the boxes and frames that goods flow through.
func (m *Map) busy() map[*Box]bool {
	busy := map[*Box]bool{}
	for _, a := range m.Arrows {
		if a.Verb.carries() {
			busy[a.from.outer()], busy[a.to.outer()] = true, true
		}
	}
	return busy
}

// fadeCrowds makes faint the arrows that would bury the flow of goods: resets, those of a box that
// sends too many, and mere readings between two boxes that both have their place in that flow.
func (m *Map) fadeCrowds() {
	type fan struct {
		box  *Box
		verb Verb
	}
	fanOf := func(a *Arrow) fan {
		if a.Verb == Fills {
			return fan{a.to, a.Verb}
		}
		return fan{a.from, a.Verb}
	}
	sizes, busy, makes := map[fan]int{}, m.busy(), map[[2]*Box]bool{}
	for _, a := range m.Arrows {
		if sizes[fanOf(a)]++; a.Verb == Makes {
			makes[[2]*Box{a.from.outer(), a.to}] = true
		}
	}
	for _, a := range m.Arrows {
		most := mostFanned
		if a.Verb == Pays {
			most = 1
		}
		a.Faint = a.Verb == Resets || !a.Verb.carries() && a.Verb != Staffs && sizes[fanOf(a)] > most
		if a.Verb == Sways && a.caption == "" && a.to.Kind != Prestige && busy[a.from.outer()] && busy[a.to.outer()] {
			a.Faint = true
		}
		// It would run back through the arrows of the list's own rows.
		if a.Verb == Pays && a.to.Open && makes[[2]*Box{a.to, a.from}] {
			a.Faint = true
		}
	}
}
