package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// A title can say what its column's bare numbers are counted in. Inputs are by the second, and factors are not per cent.
var titleUnits = []struct {
	title  *regexp.Regexp
	suffix string
	inputs []string
}{
	{regexp.MustCompile(`(?i)[%％]|percent|pct\b`), "%", []string{"growth", "factor", "refund"}},
	{regexp.MustCompile(`(?i)(/ ?|per[ _]?)(m|min|minute)\b|분당|毎分`), "/60", []string{"rate", "use"}},
	{regexp.MustCompile(`(?i)(/ ?|per[ _]?)(h|hr|hour|std)\b|hourly|시간당|毎時`), "/3600", []string{"rate", "use"}},
	{regexp.MustCompile(`(?i)(/ ?|per[ _]?)(d|day)\b|daily`), "/86400", []string{"rate", "use"}},
	{regexp.MustCompile(`(?i:[( _]ms\b|millis)|\p{Ll}Ms$`), "ms", timed},
	{regexp.MustCompile(`(?i)\((m|min|mins|분|分)\)|minutes|[ _]mins?$`), "min", timed},
	{regexp.MustCompile(`(?i)\((h|hr|hrs|시간|時間)\)|hours`), "h", timed},
	{regexp.MustCompile(`(?i)\(d\)|days`), "d", timed},
	{regexp.MustCompile(`\(\$?[kK]\)|(?i:thousands)`), "K", scaled},
	{regexp.MustCompile(`\(\$?M\)|(?i:millions)`), "M", scaled},
	{regexp.MustCompile(`\(\$?B\)|(?i:billions)`), "B", scaled},
}

var timed, scaled = []string{"cycle", "seconds", "target"}, []string{"cost", "rate", "use", "initial", "cap"}

// unitOf is what a title has each bare number end in, for an input. With no input, it is the first that it has for any.
func unitOf(title, input string) string {
	for _, unit := range titleUnits {
		if (input == "" || slices.Contains(unit.inputs, input)) && unit.title.MatchString(title) {
			return unit.suffix
		}
	}
	return ""
}

var changeTitle = regexp.MustCompile(`(?i)bonus|boost|effect|increase|growth|value|증가|상승|효과|増加|上昇|効果`)

// mayBeChange reports whether a cell such as 0.2, under a title such as Bonus, could mean a fifth more.
func mayBeChange(title, cell string) bool {
	return strings.HasPrefix(cell, "0.") && strings.Trim(cell, "0.") != "" && isBare(cell) && changeTitle.MatchString(title)
}

// isBare is true of a number with no suffix.
func isBare(number string) bool {
	return number != "" && strings.Trim(number, decimalDigits+".+-e") == "" && isQuantity(number)
}
