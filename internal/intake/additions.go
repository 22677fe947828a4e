package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/graph/sheet"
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

// addResources adds those that the sheets name but do not list, and gives the one that pays for things, and that they make, unless a sheet says otherwise.
func (w *world) addResources(listed, priced []*Proposed) (currency string) {
	var titled []string
	for _, s := range priced {
		currency = cmp.Or(currency, cmp.Or(formula.SplitNames(cmp.Or(s.table.column("currency")...))...))
		for _, d := range s.deals(paying) {
			titled = append(titled, d.resource)
		}
	}
	for _, s := range listed {
		currency = cmp.Or(currency, cmp.Or(s.table.column("name")...))
	}
	if len(priced) > 0 {
		if card := priced[0].table.definitions()[0].Values; card["currency"] != "" {
			currency = cmp.Or(currency, cellAt(titled, slices.IndexFunc(titled, sheet.IsMoney)), card["currency"])
		} else if sheet.IsMoney(card["produces"]) || len(priced[0].extras) == 0 {
			currency = cmp.Or(currency, card["produces"])
		}
	}
	added := w.unknown(priced, "currency", "produces", "consumes")
	if currency == "" {
		if currency = "Gold"; resourcesOf(w.project)["gold"] == "" && !slices.ContainsFunc(added, func(name string) bool { return formula.Fold(name) == "gold" }) {
			currency = w.free(currency)
			added = append(added, currency)
		}
	}
	for _, name := range added {
		w.add(stocksColumn, 140, resourceType, "name", name)
	}
	if len(priced) > 0 && len(resourcesOf(w.project)) > 1 {
		w.note("A price or an income that names no resource is in %s.", currency)
	}
	return currency
}

// addLevels lets upgrades be bought again and again where their sheet says how the price grows, and gives no last level.
func (w *world) addLevels(upgrades []*Proposed) {
	for _, s := range upgrades {
		growths := s.table.column("growth")
		flat := func(cell string) bool {
			growth, known := firstNumber(cell)
			return !known || growth.Cmp(num.FromInt(1)) <= 0 && !strings.HasPrefix(cell, "+") || growth.Sign() <= 0
		}
		if len(growths) > 0 && len(s.table.column("max")) == 0 && !slices.ContainsFunc(growths, flat) {
			s.table.definitions()[0].Values["max"] = "Infinity"
			w.note("%s has a growth and no last level, so each can be bought without end.", s.table.Name())
		}
	}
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
