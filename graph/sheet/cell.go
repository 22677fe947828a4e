package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"tickloom/graph/formula"
)

const (
	decimalDigits = "0123456789"
	currency      = `(?:[A-Z]{0,3}\p{Sc}|(?i:kr\.?|zł|kč|ft|lei|rp|rs\.?|chf|usd|eur|gbp|jpy|krw|cny|brl|sek|nok|dkk|pln|rub|руб\.?)|원|円|元)`
	// longestNumber is in bytes. A longer cell is left as it stands.
	longestNumber = 100
)

var (
	// A sign and a currency on either side of each other, digits and their marks, an exponent, and whatever follows.
	formatted = regexp.MustCompile(`^([-+−]?)(?:` + currency + `\pZ*([-−]?)|[x×]\pZ*)?([.,]?\d(?:[\d.,'’\pZ]*\d)?)(?:[eE]\+?(-?)0*(\d+))?(\pZ*\D*)$`)
	// What follows a number, and changes nothing.
	ornament = regexp.MustCompile(`\pZ*(?:` + currency + `|(?i:gold|coins?|each)|골드|[x×배倍])?\pZ*(?i:(?:/\pZ*|per )(?:s|sec|second|초|秒)|(?:/\pZ*|per |each )(?:level|lvl?|purchase))?$`)
	// A span that is longer than the second in which inputs are counted.
	spanned = regexp.MustCompile(`(?i)\pZ*(?:/\pZ*|per )(min|minute|h|hr|hour|day)$`)
	// Thousands come in threes, or in India in twos before the last three.
	grouped = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3})$`)
	// Accountants write a negative number as (5), $ (5) or 5-, and zero as $-.
	accounting = regexp.MustCompile(`^(?:(` + currency + `?)\pZ*\((.*)\)|(.*\d)-)$`)
	nothing    = regexp.MustCompile(`^(?:` + currency + `\pZ*[-–]|[-–]\pZ*` + currency + `)$`)
	spacer     = regexp.MustCompile(`['’\pZ]`)
	ranged     = regexp.MustCompile(`^(\d[\d.,]*\pL{0,3}%?)\pZ*(?:[-–—~〜～]|to|\.\.)\pZ*(\d[\d.,]*\pL{0,3}%?)$`)
	// listed is three or more numbers with one kind of mark between them, or any number of them in brackets.
	listed = regexp.MustCompile(`^(?:[\d.]+\w*(?: ?/ ?[\d.]+\w*){2,}|[\d.]+\w*(?:; ?[\d.]+\w*)+|[\d.]+\w*(?:, [\d.]+\w*){2,}|[\[{] ?[\d.]+\w*(?:, ?[\d.]+\w*)+ ?[\]}])$`)
	// lettered is a suffix whose meaning only the rest of its column can tell.
	lettered = regexp.MustCompile(`^(-?[\d.]+) ?(m|[b-z][a-z])$`)
)

// aliases are the suffixes that a formula spells otherwise.
var aliases = map[string]string{
	"b": "B", "t": "T", "bn": "B", "mil": "M", "mio": "M", "mio.": "M", "mrd": "B", "mrd.": "B",
	"qa": "Qa", "qi": "Qi", "sx": "Sx", "sp": "Sp", "oc": "Oc", "no": "No", "dc": "Dc",
}

var dashes = []string{"-", "–", "—", "n/a", "na", "null", "#n/a"}

// isDash is true of what people write in a column of numbers where there is none.
func isDash(cell string) bool { return len(cell) < 5 && slices.Contains(dashes, strings.ToLower(cell)) }

func isEndless(cell string) bool {
	return len(cell) < 10 && slices.Contains([]string{"infinity", "infinite", "inf", "∞", "unlimited", "no limit", "무제한", "무한", "無制限", "無限"}, strings.ToLower(cell))
}

func isFree(cell string) bool {
	return strings.EqualFold(cell, "free") || cell == "무료" || cell == "無料"
}

func isNumber(cell string) bool {
	point, comma := readings(cell)
	return point != "" || comma != ""
}

// isSeveral is true of a range or a list of numbers.
func isSeveral(cell string) bool {
	first, _, piped := strings.Cut(cell, "|")
	return piped && isNumber(strings.TrimSpace(first)) || isRange(cell) || isList(cell)
}

func isRange(cell string) bool {
	return strings.ContainsAny(cell, "-–—~〜～t.") && startsWithDigit(cell) && ranged.MatchString(cell) && !isNumber(cell)
}

func isList(cell string) bool { return strings.ContainsAny(cell, "/;,") && listed.MatchString(cell) }

func startsWithDigit(cell string) bool { return cell != "" && '0' <= cell[0] && cell[0] <= '9' }

// readings gives a cell's value with a decimal point and with a decimal comma, as a formula spells it.
// Each is empty where the cell is no number when read in that way.
func readings(cell string) (point, comma string) {
	if len(cell) > longestNumber {
		return "", ""
	}
	// Most cells are plain numbers, or have no digit, and need no pattern.
	if strings.Trim(cell, decimalDigits) == "" {
		return cell, cell
	}
	if whole, fraction, _ := strings.Cut(cell, "."); whole != "" && len(fraction) != 3 && fraction != "" && strings.Trim(whole+fraction, decimalDigits) == "" {
		return cell, ""
	}
	if cell = width.Fold.String(cell); !strings.ContainsAny(cell, decimalDigits) {
		if strings.ContainsAny(cell, "-–") && nothing.MatchString(cell) {
			return "0", "0"
		}
		return "", ""
	}
	if strings.ContainsAny(cell, "(-") {
		cell = accounting.ReplaceAllString(cell, "-$1$2$3")
	}
	m := formatted.FindStringSubmatch(cell)
	if m == nil {
		// What has several parts, as 1h 15m does, has decimal points.
		if cell = strings.TrimSuffix(cell, "원"); startsWithDigit(cell) && isQuantity(cell) {
			return cell, cell
		}
		return "", ""
	}
	digits, exponent := spacer.ReplaceAllString(m[3], "_"), m[4]+m[5]
	suffix, known := suffixOf(m[6])
	sign := ""
	switch {
	case !known:
		return "", ""
	case strings.ContainsAny(m[1]+m[2], "-−"):
		sign = "-"
	case suffix == "%":
		sign = m[1] // +20% is a change, and 20% a share
	}
	if exponent != "" {
		exponent = "e" + exponent
	}
	read := func(decimal, thousands string) string {
		whole, fraction, _ := strings.Cut(strings.ReplaceAll(digits, thousands, "_"), decimal)
		if !grouped.MatchString(whole) || strings.ContainsAny(fraction, "_.,") || exponent != "" && strings.Contains(whole, "_") {
			return ""
		}
		return sign + strings.TrimSuffix(cmp.Or(strings.ReplaceAll(whole, "_", ""), "0")+"."+fraction, ".") + exponent + suffix
	}
	return read(".", ","), read(",", ".")
}

// suffixOf gives what follows a number's digits as a formula spells it, if it is a suffix, an ornament or both.
func suffixOf(text string) (suffix string, known bool) {
	if m := spanned.FindStringSubmatch(text); m != nil {
		suffix, known = suffixOf(strings.TrimSuffix(text, m[0]))
		return suffix + unitOf("/"+m[1], "rate"), known && len(suffix) < 2 && suffix != "m" && suffix != "%"
	}
	if suffix, known = unitSpelt(text); !known {
		suffix, known = unitSpelt(ornament.ReplaceAllString(text, ""))
	}
	if known {
		return suffix, true
	}
	// The letters go on past az, but then 2xp must not pass for a number.
	return text, len(text) == 2 && 'b' <= text[0] && text[0] <= 'e' && 'a' <= text[1] && text[1] <= 'z'
}

func unitSpelt(text string) (suffix string, known bool) {
	word := strings.TrimSpace(text)
	switch alias := aliases[strings.ToLower(word)]; {
	case word == "" || word == "%" || word == "m":
		return word, true
	case alias != "":
		return alias, true
	case len(word) > 3 && word[0] < utf8.RuneSelf:
		return " " + word, isQuantity("1 " + word)
	}
	return word, isQuantity("1 " + word)
}

func isQuantity(text string) bool {
	_, err := formula.ParseNumber(text)
	return err == nil
}
