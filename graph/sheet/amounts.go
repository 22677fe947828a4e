package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"tickloom/graph/formula"
)

// This file reads which resource a price or an income is in.

var (
	money     = strings.Fields("gold coins coin money cash 골드 ゴールド")
	resources = slices.Concat(money, strings.Fields("gems gem diamonds diamond crystal crystals silver credits tokens mana essence souls faith science energy "+
		"wood lumber timber logs planks stone stones clay brick bricks sand glass iron steel copper metal ore coal minerals oil gas fuel "+
		"food wheat grain meat fish water leather cloth holz stein eisen 보석 다이아 목재 나무 석재 돌 식량 철 ジェム 木材 石材 食料 鉄"))
	// fillers stand beside a resource in a title, and say nothing more.
	fillers = strings.Fields("base initial build building buy purchase in of each unit costs prices produced")
	// Beside any of these, a word such as cost is not followed by what pays it.
	qualifiers = strings.Fields("upgrade repair maintenance upkeep running daily hourly old new early late first last final current level lv lvl min avg average " +
		"target suggested real raw net gross idle offline click tap rounded adjusted original discount discounted usd thousands millions billions")
)

// IsMoney reports whether a resource's name is a word for money in general.
func IsMoney(name string) bool { return slices.Contains(money, strings.ToLower(name)) }

func isResource(word string) bool { return slices.Contains(resources, strings.ToLower(word)) }

// An Amount is a column of prices, or of incomes.
type Amount struct {
	Column int
	// Resource is what its title has them in, as Wood cost has Wood, or "". Known says that games use that word so.
	Resource string
	Known    bool
}

// Amounts lists the columns that are titled like an input, which is cost or rate.
// Where none is titled like a price, each that is titled with a resource alone is one.
func (l *Layout) Amounts(input string) (amounts []Amount) {
	m := meaningOf(input)
	for column, title := range l.Header {
		// Lv1 wood cost stands for the later levels' columns too.
		level := levelTitle.FindStringSubmatch(title)
		if level != nil {
			title = levelTitle.ReplaceAllString(title, " ")
		}
		if level != nil && (level[2] != "1" || !isResource(m.resourceIn(title))) {
			continue
		}
		words := wordsOf(title)
		if m.rank(words) >= 0 && meaningOf("growth").rank(words) < 0 && meaningOf("factor").rank(words) < 0 && !holdsText(l.rows, column) {
			resource := m.resourceIn(title)
			amounts = append(amounts, Amount{column, resource, isResource(resource) || input == "cost" && resource != "" && bracketed.MatchString(title)})
		}
	}
	if len(amounts) > 0 || input != "cost" {
		return amounts
	}
	for column, title := range l.Header {
		if isResource(title) && !holdsText(l.rows, column) {
			amounts = append(amounts, Amount{column, m.resourceIn(title), true})
		}
	}
	return amounts
}

// mostPaid gives the price that the most rows have, if a column is one of several in resources, so that their order does not matter.
func (l *Layout) mostPaid(column int, will func(column int) bool) int {
	paid := func(column int) (rows int) {
		for _, r := range l.rows {
			if strings.ContainsAny(r.Cells[column], "123456789") {
				rows++
			}
		}
		return rows
	}
	prices := slices.DeleteFunc(l.Amounts("cost"), func(a Amount) bool { return !a.Known })
	if !slices.ContainsFunc(prices, func(a Amount) bool { return a.Column == column }) {
		return column
	}
	for _, a := range prices {
		if will(a.Column) && paid(a.Column) > paid(column) {
			column = a.Column
		}
	}
	return column
}

// resourceIn is what is left of a title without the words of its meaning, if that could name a resource.
func (m meaning) resourceIn(title string) string {
	var left []string
	for _, word := range wordsOf(strings.NewReplacer("(", " ", ")", " ", "[", " ", "]", " ").Replace(title)) {
		for _, part := range m.words {
			if rest, cut := strings.CutSuffix(word, part); cut && isResource(rest) {
				word = rest
			}
		}
		switch {
		case m.rank([]string{word}) >= 0 || slices.Contains(fillers, word):
		case slices.Contains(qualifiers, word) || strings.ContainsAny(word, decimalDigits) || len(word) < 3:
			return ""
		default:
			left = append(left, word)
		}
	}
	if len(left) > 2 {
		return ""
	}
	return cases.Title(language.Und).String(strings.Join(left, " "))
}

// billed is one part of a price such as 100 wood, 20 stone.
var billed = regexp.MustCompile(`^(\d[\d.,]*[kKMB]?) ?(\pL+)(?: ?[,;+/&] ?| and | |$)`)

// billOf gives the resources and the amounts of a cell such as 100 wood, 20 stone. Any word must be a known one, since 5 Qd is a number.
func billOf(cell string) (bill [][2]string) {
	for startsWithDigit(cell) && len(cell) < longestNumber {
		m := billed.FindStringSubmatch(cell)
		if m == nil || !isResource(m[2]) || slices.ContainsFunc(bill, func(part [2]string) bool { return strings.EqualFold(part[0], m[2]) }) {
			return nil
		}
		if bill, cell = append(bill, [2]string{strings.ToLower(m[2]), m[1]}), cell[len(m[0]):]; cell == "" {
			return bill
		}
	}
	return nil
}

// spreadPrices gives each resource a column of its own, where the cells of the prices name them.
func (l *Layout) spreadPrices() {
	at := meaningOf("cost").best(l.Header, func(int) bool { return true })
	if at < 0 {
		return
	}
	var named []string
	bills := make([][][2]string, len(l.rows))
	for i, r := range l.rows {
		cell := r.Cells[at]
		if bills[i] = billOf(cell); bills[i] == nil && cell != "" && !isDash(cell) && !isFree(cell) {
			return
		}
		for _, part := range bills[i] {
			if !slices.Contains(named, part[0]) {
				named = append(named, part[0])
			}
		}
	}
	titles := make([]string, len(named))
	for i, resource := range named {
		titles[i] = fmt.Sprintf("%s (%s)", l.Header[at], resource)
	}
	taken := func(title string) bool {
		return slices.ContainsFunc(titles, func(other string) bool { return formula.Fold(other) == formula.Fold(title) })
	}
	if len(named) == 0 || len(named) == 1 && IsMoney(named[0]) || slices.ContainsFunc(l.Header, taken) || len(l.Header)+len(named) > MaxColumns {
		return
	}
	l.notes = append(l.notes, fmt.Sprintf("%s gets a column for each resource that its cells name.", l.Header[at]))
	l.Header = slices.Replace(l.Header, at, at+1, titles...)
	for i, r := range l.rows {
		cells := make([]string, len(named))
		if bills[i] == nil {
			cells[0] = r.Cells[at]
		}
		for _, part := range bills[i] {
			cells[slices.Index(named, part[0])] = part[1]
		}
		l.rows[i].Cells, l.rows[i].Typed = slices.Replace(r.Cells, at, at+1, cells...), slices.Replace(r.Typed, at, at+1, make([]bool, len(named))...)
	}
}
