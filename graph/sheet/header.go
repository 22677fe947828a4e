package sheet

import (
	"slices"
	"strings"
)

// headerDepth is how many rows may stand above the header.
const headerDepth = 30

// A header is the record that names the columns. Its width is 0 if there is none.
type header struct {
	index int
	width int
	// named says that one column is called "name", which leaves little doubt.
	named bool
	// marked says that [Write] marked it, which leaves none.
	marked bool
}

// findSeparator picks the separator that finds a name column or, failing that,
// cuts the most rows into an equal number of cells.
func findSeparator(text string) (rune, header) {
	best, start, most := ',', header{}, -1
	for _, separator := range ",;\t|" {
		// What a wrong separator makes of quoted cells is no reason to stop.
		records, _ := split(text, separator, headerDepth)
		h := findHeader(records)
		if h.marked {
			return separator, h
		}
		if even := evenRows(records); h.named && !start.named || h.named == start.named && even > most {
			best, start, most = separator, h, even
		}
	}
	return best, start
}

func evenRows(records []record) int {
	most, byWidth := 0, map[int]int{}
	for _, r := range records {
		if len(r.cells) > 1 {
			byWidth[len(r.cells)]++
			most = max(most, byWidth[len(r.cells)])
		}
	}
	return most
}

// findHeader looks past titles and notes, which are narrow or hold numbers.
func findHeader(records []record) header {
	widest := 0
	for i, r := range records {
		named := r.filled() > 1 && slices.ContainsFunc(r.cells, isNameColumn)
		if marked := i == 0 && r.marked(); named || marked {
			return header{index: i, width: r.filled(), named: named, marked: marked}
		}
		widest = max(widest, r.filled())
	}
	for i, r := range records {
		if 2*r.filled() <= widest {
			continue
		}
		if slices.ContainsFunc(r.cells, isNumber) {
			break
		}
		return header{index: i, width: r.filled()}
	}
	return header{}
}

func isNameColumn(cell string) bool { return strings.EqualFold(cell, "name") }

func isNumber(cell string) bool {
	point, comma := readings(cell)
	return point != "" || comma != ""
}

func isTotal(cell string) bool { return strings.EqualFold(strings.TrimSuffix(cell, ":"), "total") }
