package sheet

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

// A Question asks which mark is the decimal one.
type Question struct {
	// Count is how many cells are in doubt. Line and Cell give the first.
	Count int    `json:"count"`
	Line  int    `json:"line"`
	Cell  string `json:"cell"`
	// Point and Comma are its value under either answer.
	Point string `json:"point"`
	Comma string `json:"comma"`
}

const decimalDigits = "0123456789"

var (
	// A sign and a currency on either side of each other, digits and their
	// marks, an exponent, and a suffix, a percent sign or a currency.
	formatted = regexp.MustCompile(`^([-+−]?)(?:\p{Sc}\pZ*([-−]?))?([.,]?\d(?:[\d.,'’\pZ]*\d)?)(?:[eE]\+?(-?)0*(\d+))?\pZ*(?:([kKMBTshd%]|min)|\p{Sc})?$`)
	// Thousands come in threes, or in India in twos before the last three.
	grouped = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3})$`)
	// Accountants write a negative number as (5) or 5-.
	accounting = regexp.MustCompile(`^(?:\((.*)\)|(.*\d)-)$`)
	spacer     = regexp.MustCompile(`['’\pZ]`)
)

// readings gives a cell's value with a decimal point and with a decimal comma.
// Each is empty where the cell is no number when read in that way.
func readings(cell string) (point, comma string) {
	cell = width.Fold.String(cell)
	// Most cells are plain digits, or have none, and need no pattern.
	if !strings.ContainsAny(cell, decimalDigits) {
		return "", ""
	}
	if strings.Trim(cell, decimalDigits) == "" {
		return cell, cell
	}
	m := formatted.FindStringSubmatch(accounting.ReplaceAllString(cell, "-$1$2"))
	if m == nil {
		return "", ""
	}
	sign, digits, exponent, suffix := "", spacer.ReplaceAllString(m[3], "_"), m[4]+m[5], m[6]
	if strings.ContainsAny(m[1]+m[2], "-−") {
		sign = "-"
	}
	if exponent != "" {
		exponent = "e" + exponent
	}
	read := func(decimal, thousands string) string {
		whole, fraction, _ := strings.Cut(strings.ReplaceAll(digits, thousands, "_"), decimal)
		if !grouped.MatchString(whole) || strings.ContainsAny(fraction, "_.,") || exponent != "" && strings.Contains(whole, "_") {
			return ""
		}
		whole, unit := strings.ReplaceAll(whole, "_", ""), suffix
		if unit == "%" {
			whole = "00" + whole
			whole, fraction, unit = strings.TrimLeft(whole[:len(whole)-2], "0"), strings.TrimRight(whole[len(whole)-2:]+fraction, "0"), ""
		}
		return sign + strings.TrimSuffix(cmp.Or(whole, "0")+"."+fraction, ".") + exponent + unit
	}
	return read(".", ","), read(",", ".")
}

// findDecimalMark settles cells such as 1,100 by the cells that can be read in
// one way only, such as 1.15. Where those are missing or disagree, it asks.
func findDecimalMark(records []record, separator rune) (string, *Question) {
	var question *Question
	var points, commas, commaInDoubt bool
	for _, r := range records {
		for _, cell := range r.cells {
			point, comma := readings(cell)
			switch {
			case point == comma:
			case comma == "":
				points = true
			case point == "":
				commas = true
			default:
				if question == nil {
					question = &Question{Line: r.line, Cell: cell, Point: point, Comma: comma}
				}
				question.Count++
				commaInDoubt = commaInDoubt || strings.Contains(cell, ",")
			}
		}
	}
	switch {
	case commas && !points:
		return ",", nil
	// Where commas part the cells and stand in no number, the point is the decimal mark.
	case !commas && (points || separator == ',' && !commaInDoubt):
		return ".", nil
	}
	return "", question
}

// readCell turns a spreadsheet's cell into a formula.
func readCell(cell, decimal string) string {
	if text, ok := strings.CutPrefix(cell, verbatim); ok {
		return unguard.Replace(text)
	}
	cell = strings.TrimSpace(strings.TrimPrefix(cell, "="))
	point, comma := readings(cell)
	switch {
	case point == "" || comma == "" || point == comma:
		return cmp.Or(point, comma, cell)
	case decimal == ".":
		return point
	case decimal == ",":
		return comma
	}
	return cell
}
