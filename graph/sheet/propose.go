package sheet

import (
	"slices"
	"strings"

	"tickloom/graph"
)

// Propose finds the likely column for each of some inputs, by its title and by what it holds. It takes none that is taken.
func (l *Layout) Propose(inputs []graph.Port, taken func(column int) bool) map[string]int {
	found, used := map[string]int{}, map[int]bool{}
	lenient := false
	propose := func(input string, find func(will func(column int) bool) int) {
		i := slices.IndexFunc(inputs, func(p graph.Port) bool { return p.Key == input })
		if _, done := found[input]; done || i < 0 {
			return
		}
		column := find(func(column int) bool {
			if used[column] || taken(column) {
				return false
			}
			switch {
			case inputs[i].Type == graph.Number:
				// Cells that cannot be read are then problems. Left unmatched, they would be lost without a word.
				return holdsNumbers(l.rows, column) || lenient && meansNumbers(l.rows, column)
			case input == "target" || inputs[i].Type == graph.Bool:
				return true // a target may go by ids, and a condition may be any formula
			}
			return holdsText(l.rows, column)
		})
		if column >= 0 {
			found[input], used[column] = column, true
		}
	}
	first := func(test func(column int) bool) func(func(int) bool) int {
		return func(will func(int) bool) int {
			for column := range l.Header {
				if test(column) && will(column) {
					return column
				}
			}
			return -1
		}
	}
	anyColumn := first(func(int) bool { return true })
	for _, m := range meanings {
		// Beside an income a second, a time is how long it takes to build.
		if rate, has := found["rate"]; m.input == "cycle" && (has && isOverTime(l.Header[rate]) || !has && slices.ContainsFunc(l.Header, isOverTime)) {
			continue
		}
		for _, lenient = range []bool{false, slices.Contains([]string{"cost", "growth", "rate", "cycle"}, m.input)} {
			propose(m.input, func(will func(int) bool) int { return m.best(l.Header, will) })
		}
	}
	// With no cycle to pay it in, Revenue is not by the second if there is a Revenue/s.
	if rate, has := found["rate"]; has && !isOverTime(l.Header[rate]) && (graph.Matching{}).Column(l.Header, "cycle") < 0 {
		if _, cycles := found["cycle"]; !cycles {
			delete(found, "rate")
			words := append(wordsOf(l.Header[rate]), "persecond")
			propose("rate", first(func(column int) bool { return slices.Equal(wordsOf(l.Header[column]), words) }))
			if _, better := found["rate"]; !better {
				found["rate"] = rate
			}
		}
	}
	// Where nothing has a factor, a multiplier a little above 1 is that of the price.
	if !slices.ContainsFunc(inputs, func(p graph.Port) bool { return p.Key == "factor" }) {
		propose("growth", first(func(column int) bool {
			return meaningOf("factor").rank(wordsOf(l.Header[column])) >= 0 && !changeTitle.MatchString(l.Header[column]) &&
				!slices.ContainsFunc(l.rows, func(r Row) bool { return !slight.MatchString(r.Cells[column]) })
		}))
	}
	propose("name", anyColumn)
	propose("cost", first(func(column int) bool {
		title := l.Header[column]
		return isResource(title) && (IsMoney(title) || strings.EqualFold(title, "gems") || len(l.Amounts("cost")) > 1)
	}))
	if cost, has := found["cost"]; has {
		found["cost"] = l.mostPaid(cost, func(column int) bool { return !used[column] && !taken(column) })
		used[found["cost"]] = true
	}
	if l.Untitled {
		propose("cost", anyColumn)
		propose("rate", anyColumn)
	}
	// Rows that have nothing but numbers go by their ids.
	if _, named := found["name"]; !named && slices.ContainsFunc(inputs, func(p graph.Port) bool { return p.Key == "name" && p.Required }) {
		if column := meaningOf("name").best(l.Header, func(column int) bool { return !used[column] && !taken(column) }); column >= 0 {
			found["name"] = column
		}
	}
	return found
}

func isOverTime(title string) bool {
	return perTime.MatchString(title) || strings.Contains(title, "초당") || strings.Contains(title, "毎秒") ||
		slices.ContainsFunc(wordsOf(title), func(word string) bool {
			return slices.Contains([]string{"persecond", "cps", "gps", "dps", "mps"}, word)
		})
}

// ByLevel reports whether a column numbers the rows as levels.
func (l *Layout) ByLevel() bool {
	return slices.ContainsFunc(l.Header, func(title string) bool {
		return slices.Contains([]string{"level", "lvl", "lv", "레벨", "レベル"}, strings.Join(wordsOf(title), ""))
	})
}

// HoldsNumbers reports whether any column is mostly numbers.
func (l *Layout) HoldsNumbers() bool {
	for column := range l.Header {
		if holdsNumbers(l.rows, column) {
			return true
		}
	}
	return false
}
