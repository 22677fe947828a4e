package intake

import (
	"fmt"
	"slices"

	"tickloom/graph/formula"
	"tickloom/graph/sheet"
	"tickloom/internal/spell"
)

// warn lists what a sheet seems to say, and the game would not do. Such a game runs, so no problem would tell.
func (t Table) warn(r *Reading, layout *sheet.Layout) {
	warn := func(format string, args ...any) { r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...)) }
	header, cards := r.Rows[0], t.definitions()
	column := func(key string) int { return r.matching.Column(header, key) }
	for _, in := range r.Inputs {
		// An empty title is a person's choice of no column.
		if was := t.matching().Column(t.header(), in.Key); was >= 0 && len(t.Node.Table) > 1 && in.Column < 0 && r.matching.Title(in.Key) != "" {
			warn("%s is gone, and no column fills %s in its place.", t.header()[was], in.Label)
		}
	}
	if column("cost") < 0 || len(cards) != 1 || !t.makes(generatorType) && !t.makes(upgradeType) {
		return
	}
	for _, a := range layout.Amounts("cost") {
		if slices.Contains(r.Unread, a.Column) {
			warn("%s looks like a further price, and is not paid.", header[a.Column])
		}
	}
	if column("use") >= 0 && t.makes(generatorType) && cards[0].Values["consumes"] == "" && column("consumes") < 0 {
		warn("%s is not paid until the Generator's Consumes names a resource.", header[column("use")])
	}
	prices := []int{column("cost")}
	stocks := resourcesOf(t.Project)
	for _, tr := range r.trades {
		// A proposal, whose tables begin empty, gives such a resource an income.
		made := slices.ContainsFunc(r.trades, func(other trade) bool { return other.side == making && other.resource == tr.resource })
		if tr.extra == nil && !made && stocks[formula.Fold(tr.resource)] == "" && len(t.Node.Table) > 0 {
			warn("%s is added as a resource, and nothing makes it yet.", tr.resource)
		}
		if some, others := listsLevels(r.Rows[1:], tr.column); tr.side == paying {
			prices = append(prices, tr.column)
		} else if some && others && !tr.own {
			warn("%s lists levels in some rows only, so each other row makes that much in all, however many are owned.", header[tr.column])
		}
	}
	var free []string
	for i, label := range rowLabels(r.Rows, r.matching)[1:] {
		if !slices.ContainsFunc(prices, func(column int) bool { return r.Rows[i+1][column] != "" }) {
			free = append(free, label)
		}
	}
	if len(free) > 0 && slices.ContainsFunc(t.inputs(), func(in input) bool { return in.Key == "cost" && in.card == "" && !in.bound }) {
		warn("No price is given for %s, which will cost nothing.", spell.List(free, 5))
	}
}
