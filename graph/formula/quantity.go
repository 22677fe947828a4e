package formula

import (
	"slices"
	"strings"
	"unicode"

	"tickloom/sim/num"
)

// A quantity is a whole text that is one number as people write it, or as the page prints it: 3.5 million, 4.2Qa,
// 1,500, 1억 2000만, 3 h 12 min, 2 d 03:12:05. Inside a longer formula 2 d could be a product, so none of this is read there.

// The short scale, a thousand apart, from a thousand up.
var (
	scaleSuffixes = strings.Fields("K M B T Qa Qi Sx Sp Oc No Dc")
	scaleWords    = strings.Fields("thousand million billion trillion quadrillion quintillion sextillion septillion octillion nonillion decillion " +
		"undecillion duodecillion tredecillion quattuordecillion quindecillion sexdecillion septendecillion octodecillion novemdecillion vigintillion")
)

// myriads gives the power of ten of each Korean, Japanese and Chinese unit.
var myriads = map[rune]int{
	'백': 2, '百': 2, '천': 3, '千': 3, '만': 4, '万': 4, '萬': 4, '억': 8, '億': 8, '亿': 8, '조': 12, '兆': 12, '경': 16, '京': 16, '해': 20, '垓': 20,
}

// timeUnits gives the milliseconds in each. A year has 365 days, as on the page.
var timeUnits = func() map[string]int64 {
	units := map[string]int64{}
	for _, unit := range []struct {
		size  int64
		words string
	}{
		{1, "ms"}, {1e3, "s sec secs second seconds 초 秒"}, {60e3, "m min mins minute minutes 분 分"}, {3600e3, "h hr hrs hour hours 시간 時間"},
		{86400e3, "d day days 일 日"}, {7 * 86400e3, "w wk week weeks 주 週間"}, {365 * 86400e3, "y yr year years 년 年"},
	} {
		for word := range strings.FieldsSeq(unit.words) {
			units[word] = unit.size
		}
	}
	return units
}()

// longestQuantity is in bytes.
const longestQuantity = 100

type term struct {
	count num.Number
	unit  string
}

// terms cuts a text into numbers with their units, or gives nil. A clock comes last, and is three of them.
func terms(text string) (all []term) {
	if len(text) > longestQuantity {
		return nil
	}
	for text != "" {
		numeral, rest := cutNumeral(text)
		count, err := num.Parse(numeral)
		if err != nil || count.Cmp(largestCount) > 0 {
			return nil
		}
		if strings.HasPrefix(rest, ":") {
			return clock(all, count, rest)
		}
		rest = rest[span(rest, isBlank):]
		unit := rest[:span(rest, unicode.IsLetter)]
		all, text = append(all, term{count, unit}), strings.TrimLeftFunc(rest[len(unit):], isBlank)
	}
	return all
}

// largestCount keeps every product in range.
var largestCount, _ = num.Parse("1e999999999")

// cutNumeral takes the number that starts a text, less the commas between its thousands.
func cutNumeral(text string) (numeral, rest string) {
	if whole := span(text, isDigit); whole > 0 && whole <= 3 && text[0] != '0' {
		for strings.HasPrefix(text[whole:], ",") && span(text[whole+1:], isDigit) == 3 {
			text, whole = text[:whole]+text[whole+1:], whole+3
		}
	}
	size := numeralLength(text)
	return text[:size], text[size:]
}

// clock adds the hours, and the rest of a time such as :12:05.5, to some terms. It gives nil for any other rest.
func clock(all []term, hours num.Number, rest string) []term {
	all = append(all, term{hours, "h"})
	parts := strings.Split(rest[1:], ":")
	if len(parts) != 2 {
		return nil
	}
	for i, unit := range [...]string{"min", "s"} {
		count, err := num.Parse(parts[i])
		if err != nil || span(parts[i], isDigit) != 2 || count.Cmp(num.FromInt(60)) >= 0 {
			return nil
		}
		all = append(all, term{count, unit})
	}
	return all
}

// total adds up terms whose units are all known, and each smaller than the one before.
func total(all []term, sizeOf func(unit string) (num.Number, bool)) (sum num.Number, ok bool) {
	var before num.Number
	for i, t := range all {
		size, known := sizeOf(t.unit)
		if !known || i > 0 && size.Cmp(before) >= 0 {
			return sum, false
		}
		sum, before = sum.Add(t.count.Mul(size)), size
	}
	return sum, len(all) > 0
}

func secondsIn(unit string) (num.Number, bool) {
	size, known := timeUnits[strings.ToLower(unit)]
	return num.FromInt(size).Div(num.FromInt(1000)), known && unit != "M"
}

func powerOfTen(exponent int) num.Number {
	power := num.FromInt(1)
	for range exponent {
		power = power.Mul(num.FromInt(10))
	}
	return power
}

func myriadsIn(unit string) (num.Number, bool) {
	exponent := 0
	for i, r := range []rune(unit) {
		if myriads[r] == 0 || i > 1 {
			return num.Number{}, false
		}
		exponent += myriads[r]
	}
	return powerOfTen(exponent), true
}

func scaleOf(unit string) (num.Number, bool) {
	lower := strings.ToLower(unit)
	at := max(slices.Index(scaleWords, strings.TrimSuffix(lower, "s")), slices.Index(scaleSuffixes, unit))
	switch {
	case unit == "k":
		at = 0
	case len(lower) == 2 && lower[0] == 'a' && 'a' <= lower[1] && lower[1] <= 'z':
		at = 4 + int(lower[1]-'a') // aa follows T
	}
	return powerOfTen(3 * (at + 1)), at >= 0
}

// quantity reads a text that is one quantity, with no sign.
func quantity(text string) (num.Number, bool) {
	if !strings.ContainsAny(text[:min(1, len(text))], ".0123456789") || strings.ContainsAny(text, "*/^(<>=") || numeralLength(text) == len(text) {
		return num.Number{}, false
	}
	all := terms(text)
	if len(all) == 1 {
		if all[0].unit == "m" {
			return num.Number{}, false // minutes or millions
		}
		if value, ok := total(all, scaleOf); ok {
			return value, true
		}
	}
	if value, ok := total(all, secondsIn); ok {
		return value, true
	}
	return total(all, myriadsIn)
}

// scanQuantity gives the tokens of a text that is one quantity, with its sign, or else nil.
func scanQuantity(src string) (tokens []token) {
	start := len(src) - len(strings.TrimLeftFunc(src, func(r rune) bool { return isBlank(r) || r == '≈' }))
	for _, sign := range [...]string{"-", "−", "+"} {
		if len(tokens) == 0 && strings.HasPrefix(src[start:], sign) {
			tokens = []token{{tokenSymbol, start, start + len(sign), spellings[sign]}}
			start += len(sign)
		}
	}
	text := strings.TrimRightFunc(src[start:], isBlank)
	if _, ok := quantity(text); !ok {
		return nil
	}
	return append(tokens, token{tokenQuantity, start, start + len(text), text}, token{kind: tokenEnd, start: len(src), end: len(src)})
}

// ParseDuration reads a span of time, and gives its seconds: 90s, 10m, 5 days, 1h 15m, 0:00:30. A bare number is none.
func ParseDuration(text string) (seconds num.Number, ok bool) {
	return total(terms(strings.TrimFunc(text, isBlank)), secondsIn)
}
