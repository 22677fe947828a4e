package intake

import (
	"cmp"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/sheet"
)

// This file takes in the sheets that have a column for each resource. One fills the card's own input, and each other gets an Extra.

const extraType = "world.extra"

// A side is what things cost, or what they make.
type side struct {
	// amount and resource are the keys of the card's inputs, and kind is the Extra's.
	amount, resource, kind string
	// label comes before a resource's name in the preview.
	label string
}

var (
	paying = side{"cost", "currency", "cost", "Cost in "}
	making = side{"rate", "produces", "output", "Rate of "}
)

// A trade is a column of amounts in a resource that its title names.
type trade struct {
	side
	column   int
	resource string
	// own is true of the column that fills the card's input. Any other has an Extra, or is to get one.
	own   bool
	extra *graph.Node
}

// findTrades notes the trades of one side in a reading, and offers each that could be one as an input.
func (t Table) findTrades(r *Reading, layout *sheet.Layout, s side, chosen graph.Matching, read map[string]bool) {
	header, cards := layout.Header, t.definitions()
	own := r.matching.Column(header, s.amount)
	if len(cards) != 1 || own < 0 || cards[0].Type != generatorType && (cards[0].Type != upgradeType || s == making) {
		return
	}
	amounts, stocks := layout.Amounts(s.amount), resourcesOf(t.Project)
	sure := func(a sheet.Amount) bool {
		return a.Known || stocks[formula.Fold(a.Resource)] != "" || slices.ContainsFunc(r.trades, func(other trade) bool { return other.resource == a.Resource })
	}
	var first sheet.Amount
	if i := slices.IndexFunc(amounts, func(a sheet.Amount) bool { return a.Column == own }); i >= 0 {
		first = amounts[i]
	}
	card, count := cards[0].Values[s.resource], len(r.trades)
	offered := map[string]bool{formula.Fold(cmp.Or(first.Resource, card)): true}
	for _, a := range amounts {
		title, key := header[a.Column], strings.ToLower(s.label+a.Resource)
		isNew := graph.Matching{}.Column(t.header(), title) < 0
		switch extra := t.extraOf(s, title); {
		case extra != nil:
			r.trades = append(r.trades, trade{side: s, column: a.Column, extra: extra})
		case r.fills(a.Column) || !isNew && read[formula.Fold(title)]:
		case a.Resource != "" && !offered[formula.Fold(a.Resource)] && t.Name() != "":
			offered[formula.Fold(a.Resource)] = true
			column := -1
			// Beside a plain Income, Gold/hour is more likely the same again. Beside Wood cost, Catnip cost is a price too.
			if given, said := chosen[key]; said {
				column = graph.Matching{}.Column(header, given)
			} else if isNew && (sure(a) && (first.Resource != "" || !sheet.IsMoney(a.Resource)) || s == paying && first.Resource != "") {
				column = a.Column
			}
			if r.Inputs = append(r.Inputs, Input{key, s.label + a.Resource, column, column >= 0}); column >= 0 {
				r.trades = append(r.trades, trade{side: s, column: column, resource: a.Resource})
			}
		}
	}
	in := &r.Inputs[slices.IndexFunc(r.Inputs, func(in Input) bool { return in.Key == s.amount })]
	if first.Resource != "" && in.Proposed && r.matching.Column(header, s.resource) < 0 && (len(r.trades) > count || card == "" && sure(first) || stocks[formula.Fold(first.Resource)] != "") {
		in.Label = s.label + first.Resource
		r.trades = slices.Insert(r.trades, count, trade{side: s, column: own, resource: first.Resource, own: true})
	}
}

func (r *Reading) fills(column int) bool {
	return slices.ContainsFunc(r.Inputs, func(in Input) bool { return in.Column == column })
}

// amountIn is how an Extra reads its target's cell.
func amountIn(title string) string { return "target." + formula.Quote(title) }

func (t Table) extraOf(s side, title string) *graph.Node {
	i := slices.IndexFunc(t.Graph.Nodes, func(n *graph.Node) bool {
		return n.Type == extraType && cmp.Or(n.Values["kind"], paying.kind) == s.kind && formula.Fold(n.Values["target"]) == formula.Fold(listed(t.Name())) &&
			formula.Fold(strings.TrimSuffix(n.Values["amount"], perLevel)) == formula.Fold(amountIn(title))
	})
	if i < 0 {
		return nil
	}
	return t.Graph.Nodes[i]
}

// perLevel makes what each one owned makes of a level's rate, which is that of them all.
const perLevel = " / max(target.owned, 1)"

// A setting is a new value for an input of a card.
type setting struct {
	card       *graph.Node
	key, value string
}

// tradeCards gives the cards that a reading's trades add, and what they change on those that are there.
func (t Table) tradeCards(r *Reading) (added []*graph.Node, settings []setting) {
	if len(r.trades) == 0 {
		return nil, nil
	}
	stocks, names, ids := resourcesOf(t.Project), declared(t.Project), map[string]bool{}
	for _, label := range rowLabels(r.Rows, r.matching) {
		names[formula.Fold(label)] = true
	}
	for _, n := range t.Graph.Nodes {
		ids[n.ID] = true
	}
	add := func(nodeType string, values map[string]string) {
		_, kind, _ := strings.Cut(nodeType, ".")
		id := unused(kind, "", func(id string) bool { return ids[id] })
		added, ids[id] = append(added, &graph.Node{ID: id, Type: nodeType, Values: values}), true
	}
	set := func(card *graph.Node, key, value string) {
		if formula.Fold(card.Values[key]) != formula.Fold(value) {
			settings = append(settings, setting{card, key, value})
		}
	}
	for _, tr := range r.trades {
		amount := amountIn(r.Rows[0][tr.column])
		if some, _ := listsLevels(r.Rows[1:], tr.column); some && tr.side == making {
			amount += perLevel
		}
		if tr.extra != nil {
			set(tr.extra, "amount", amount)
			continue
		}
		name := unused(tr.resource, " ", func(name string) bool { return names[formula.Fold(name)] && stocks[formula.Fold(name)] == "" })
		if stocks[formula.Fold(name)] == "" {
			stocks[formula.Fold(name)] = name
			add(resourceType, map[string]string{"name": name})
		}
		if name = listed(stocks[formula.Fold(name)]); tr.own {
			set(t.definitions()[0], tr.side.resource, name)
		} else {
			add(extraType, map[string]string{"target": listed(t.Name()), "kind": tr.kind, "resource": name, "amount": amount})
		}
	}
	return added, settings
}

// listsLevels reports whether some of a column's cells list levels, and whether others hold one value.
func listsLevels(rows [][]string, column int) (some, others bool) {
	for _, row := range rows {
		several := len(formula.SplitLevels(row[column])) > 1
		some, others = some || several, others || !several && row[column] != "" && row[column] != "0"
	}
	return some, others
}
