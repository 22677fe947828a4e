package intake

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// This file has what a proposal adds because a game needs it, though no sheet says it.

// unknown lists the names that some sheets' inputs refer to, and that nothing has. It takes them.
func (w *world) unknown(sheets []*Proposed, keys ...string) (names []string) {
	for _, s := range sheets {
		for _, key := range keys {
			for _, cell := range s.table.column(key) {
				for _, name := range formula.SplitNames(cell) {
					if !w.names[formula.Fold(name)] && len(names) < mostAdded {
						names = append(names, w.free(name))
					}
				}
			}
		}
	}
	return names
}

// inBrackets finds the currency in a title such as Cost (gems).
var inBrackets = regexp.MustCompile(`\((?:in )?(\pL{3,20})\)`)

// addResources adds those that the sheets name but do not list, and gives the one that pays for things unless a row says otherwise.
func (w *world) addResources(listed, priced []*Proposed) (currency string) {
	for _, s := range priced {
		currency = cmp.Or(currency, cmp.Or(formula.SplitNames(cmp.Or(s.table.column("currency")...))...))
	}
	for _, s := range listed {
		currency = cmp.Or(currency, cmp.Or(s.table.column("name")...))
	}
	added := w.unknown(priced, "currency", "produces", "consumes")
	if currency == "" {
		currency = "Gold"
		if len(priced) > 0 {
			if m := inBrackets.FindStringSubmatch(priced[0].matching.Title("cost")); m != nil {
				currency = cases.Title(language.Und).String(m[1])
			}
		}
		currency = w.free(currency)
		added = append(added, currency)
	}
	for _, name := range added {
		w.add(stocksColumn, 140, resourceType, "name", name)
	}
	return currency
}

// addGrowth gives a slider to the generators whose sheet does not say how their prices rise.
func (w *world) addGrowth(generators []*Proposed) {
	name := ""
	for _, s := range generators {
		growths := s.table.column("growth")
		for i, cost := range s.table.column("cost") {
			if cellAt(growths, i) != "" || len(formula.SplitLevels(cost)) > 1 {
				continue
			}
			if name == "" {
				name = w.free("Growth")
				w.add(stocksColumn, 180, "data.parameter", "name", name, "value", "1.15", "min", "1.01", "max", "1.5")
				w.note("Where no growth is given, each purchase raises a price by 15%%. The slider %s changes that.", name)
			}
			s.table.definitions()[0].Values["growth"] = formula.Quote(name)
		}
	}
}

// addStart lets play begin: with the price of the cheapest generator that earns the currency, or else with an income.
func (w *world) addStart(currency string, generators, resources []*Proposed) {
	is := func(cell string) bool { return cell == "" || formula.Fold(cell) == formula.Fold(currency) }
	first := func(cell string) (num.Number, bool) {
		value, err := formula.ParseNumber(formula.SplitLevels(cell)[0])
		return value, err == nil
	}
	var least num.Number
	cheapest := ""
	for _, s := range generators {
		names, rates, pays, makes := s.table.column("name"), s.table.column("rate"), s.table.column("currency"), s.table.column("produces")
		for i, cell := range s.table.column("cost") {
			cost, known := first(cell)
			if rate, _ := first(cellAt(rates, i)); known && rate.Sign() > 0 && is(cellAt(pays, i)) && is(cellAt(makes, i)) && (cheapest == "" || cost.Cmp(least) < 0) {
				least, cheapest = cost, cmp.Or(cellAt(names, i), s.table.definitions()[0].Values["name"])
			}
		}
	}
	for _, n := range w.graph.Nodes {
		if cheapest != "" && n.Type == resourceType && n.Values["name"] != "" && is(n.Values["name"]) {
			n.Values["initial"] = least.String()
			w.note("Play begins with %s %s, the price of one %s.", least, currency, cheapest)
			return
		}
	}
	for _, s := range resources {
		if initial, _ := first(cellAt(s.table.column("initial"), slices.IndexFunc(s.table.column("name"), is))); cheapest != "" && initial.Cmp(least) >= 0 {
			return
		}
	}
	w.add(stocksColumn, 140, "world.income", "resource", listed(currency), "rate", "1")
	w.note("An income of 1 %s a second gets play going.", currency)
}

// addTargets gives an upgrade's target that no sheet describes, such as Click, an income to stand for it.
func (w *world) addTargets(currency string, upgrades []*Proposed) {
	names := w.unknown(upgrades, "target")
	for _, name := range names {
		w.add(stocksColumn, 160, "world.income", "name", name, "resource", listed(currency), "rate", "0")
	}
	if len(names) > 0 {
		w.note("No sheet describes %s, which upgrades target. Each is an income of 0, until you give it a rate.", strings.Join(names, ", "))
	}
}

// addMilestones marks the first purchase of some things, or their last level, spread evenly over the first sheet.
func (w *world) addMilestones(priced []*Proposed) {
	if len(priced) == 0 {
		return
	}
	table := priced[0].table
	names, costs := table.column("name"), table.column("cost")
	if len(names) == 0 {
		names = []string{table.definitions()[0].Values["name"]}
	}
	count := min(len(names), mostMilestones)
	for i := range count {
		at := (i+1)*len(names)/count - 1
		title, levels := "First "+names[at], len(formula.SplitLevels(cellAt(costs, at)))
		if levels > 1 {
			title = fmt.Sprint(names[at], " at level ", levels)
		}
		if formula.ValidName(names[at]) == nil {
			w.add(goalsColumn+2*i/count, 120, milestoneType, "name", w.free(title), "when", fmt.Sprint(formula.Quote(names[at]), ".owned >= ", levels))
		}
	}
}
