package intake

import (
	"cmp"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/spell"
	"tickloom/sim/num"
)

// This file gets a proposal's play going, so that each thing can be paid for in the end.

// A deal is a column of prices or of rates, and the resource that they are in.
type deal struct {
	// field is what a thing calls its amount: price, which outlasts a new title, or else the column that an Extra reads.
	field, resource string
	// resources has the rows' own, where a column gives them.
	resources, amounts []string
}

func (s *Proposed) deals(on side) []deal {
	deals := []deal{{"price", s.table.definitions()[0].Values[on.resource], s.table.column(on.resource), s.table.column(on.amount)}}
	for _, n := range s.extras {
		for _, tr := range s.trades {
			if tr.side == on && strings.TrimSuffix(n.Values["amount"], perLevel) == amountIn(s.Rows[0][tr.column]) {
				deals = append(deals, deal{field: s.Rows[0][tr.column], resource: n.Values["resource"], amounts: s.table.cellsAt(tr.column)})
			}
		}
	}
	return deals
}

// firstNumber is that of a cell's first level, and of a rate such as 5/60 the 5.
func firstNumber(cell string) (num.Number, bool) {
	text, _, _ := strings.Cut(formula.SplitLevels(cell)[0], "/")
	value, err := formula.ParseNumber(text)
	return value, err == nil
}

// inRow lists the resources of which a row has an amount at some level.
func inRow(deals []deal, row int) (resources []string) {
	for _, d := range deals {
		if strings.Trim(cellAt(d.amounts, row), "0.|") != "" {
			resources = append(resources, formula.SplitNames(cmp.Or(cellAt(d.resources, row), d.resource))...)
		}
	}
	return resources
}

// A ware is a row that can be bought.
type ware struct {
	name        string
	pays, makes []string
	// price is its first, where that is a number of one resource, which is then its currency.
	price           num.Number
	currency, field string
}

func waresOf(priced []*Proposed) (wares []ware) {
	for _, s := range priced {
		costs, rates, names := s.deals(paying), s.deals(making), s.table.column("name")
		for row := range s.Rows[1:] {
			one := ware{name: cmp.Or(cellAt(names, row), s.table.definitions()[0].Values["name"]), makes: inRow(rates, row), pays: inRow(costs, row)}
			parts := 0
			for _, d := range costs {
				if price, known := firstNumber(cellAt(d.amounts, row)); known && price.Sign() > 0 {
					one.price, one.currency, one.field, parts = price, cmp.Or(inRow([]deal{d}, row)...), d.field, parts+1
				}
			}
			if parts > 1 {
				one.currency = ""
			}
			wares = append(wares, one)
		}
	}
	return wares
}

// addStart begins play with the price of the cheapest generator that earns what it costs.
// Each resource that is paid, and that nothing within reach then makes, gets an income.
func (w *world) addStart(currency string, priced, resources []*Proposed) {
	wares, flowing := waresOf(priced), map[string]bool{}
	var cheapest *ware
	for i, one := range wares {
		earns := slices.ContainsFunc(one.makes, func(name string) bool { return formula.Fold(name) == formula.Fold(one.currency) })
		if earns && (cheapest == nil || one.price.Cmp(cheapest.price) < 0) {
			cheapest = &wares[i]
		}
	}
	if cheapest != nil {
		flowing[formula.Fold(cheapest.currency)] = w.afford(*cheapest, resources)
	}
	lacking := func(name string) bool { return !flowing[formula.Fold(name)] }
	var given []string
	for len(given) < mostAdded {
		// Each pass that goes on has found a resource more.
		for more, passes := true, 0; more && passes < mostAdded; passes++ {
			more = false
			for _, one := range wares {
				if i := slices.IndexFunc(one.makes, lacking); i >= 0 && !slices.ContainsFunc(one.pays, lacking) {
					flowing[formula.Fold(one.makes[i])], more = true, true
				}
			}
		}
		at := slices.IndexFunc(wares, func(one ware) bool { return slices.ContainsFunc(one.pays, lacking) })
		if at < 0 {
			break
		}
		name := wares[at].pays[slices.IndexFunc(wares[at].pays, lacking)]
		given, flowing[formula.Fold(name)] = append(given, name), true
	}
	if len(flowing) == 0 {
		given = []string{currency}
	}
	for _, name := range given {
		w.add(stocksColumn, 140, "world.income", "resource", listed(name), "rate", "1")
	}
	if len(given) > 0 {
		w.note("An income of 1 a second in %s gets play going.", spell.List(given, mostAdded))
	}
}

// afford has play begin with a ware's price, and reports whether it does. A sheet of resources has its own say.
func (w *world) afford(first ware, resources []*Proposed) bool {
	is := func(name string) bool { return formula.Fold(name) == formula.Fold(first.currency) }
	if i := slices.IndexFunc(w.graph.Nodes, func(n *graph.Node) bool { return n.Type == resourceType && is(n.Values["name"]) }); i >= 0 {
		// It follows the cell, or else a newer sheet with a higher price would leave nothing to buy.
		w.graph.Nodes[i].Values["initial"] = formula.Quote(first.name) + "." + formula.Quote(first.field)
		if formula.ValidName(first.name) != nil || formula.ValidName(first.field) != nil {
			w.graph.Nodes[i].Values["initial"] = first.price.String()
		}
		w.note("Play begins with %s %s, the price of one %s.", first.price, first.currency, first.name)
		return true
	}
	return slices.ContainsFunc(resources, func(s *Proposed) bool {
		initial, _ := firstNumber(cellAt(s.table.column("initial"), slices.IndexFunc(s.table.column("name"), is)))
		return initial.Cmp(first.price) >= 0
	})
}
