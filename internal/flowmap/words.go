package flowmap

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tickloom/internal/spell"
	"tickloom/sim/num"
)

// mostNamed is how many names a sentence lists.
const mostNamed = 6

// describe puts each box's arrows into words.
func (m *Map) describe() {
	type phrase struct {
		box  *Box
		verb string
	}
	names := map[phrase][]string{}
	for _, row := range verbs {
		for _, a := range m.Arrows {
			if a.Verb != row.verb {
				continue
			}
			does, done := row.does, row.done
			if a.Against {
				does, done = "Goes to", "Takes"
			}
			for p, name := range map[phrase]string{{a.from, does}: a.to.Name, {a.to, done}: a.from.Name} {
				if !slices.Contains(names[p], name) {
					names[p] = append(names[p], name)
				}
			}
		}
	}
	for _, b := range m.Boxes {
		var said []string
		for _, row := range verbs {
			for _, verb := range [...]string{row.done, row.does} {
				if list := names[phrase{b, verb}]; list != nil {
					said = append(said, verb+" "+listed(list, mostNamed)+".")
					delete(names, phrase{b, verb})
				}
			}
		}
		if b.frame != nil {
			said = append(said, b.frame.Says)
		}
		b.Says = strings.TrimSpace(strings.Join(said, " "))
	}
}

// listed names so many, or one fewer and counts the rest, so that it never says "1 more".
func listed(names []string, most int) string {
	if len(names) > most {
		most--
	}
	return spell.List(names, most)
}

// clipped shortens a text to so many characters.
func clipped(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return strings.TrimSpace(string(runes[:most-1])) + "…"
	}
	return text
}

// scientific parts a number into its first digits, as a value from 1 up to 10, and its power of ten.
func scientific(n num.Number) (mantissa float64, exponent int64) {
	digits, exponent := spell.Digits(n)
	if digits == "" {
		return 0, 0
	}
	mantissa, _ = strconv.ParseFloat(digits[:1]+"."+digits[1:min(len(digits), 6)], 64)
	return mantissa, exponent
}

// figure marks a number in a reading's text, with the digits that any notation shows. A page spells it as its person likes.
func figure(n num.Number) string {
	mantissa, exponent := scientific(n)
	if n.Sign() < 0 {
		mantissa = -mantissa
	}
	if exponent >= -3 && exponent < 6 {
		plain, _ := strconv.ParseFloat(fmt.Sprintf("%ge%d", mantissa, exponent), 64)
		return "⟨" + strconv.FormatFloat(plain, 'f', -1, 64) + "⟩"
	}
	return fmt.Sprintf("⟨%ge%d⟩", mantissa, exponent)
}

// perTime writes a rate a second, or over the first longer span in which it comes to something.
func perTime(rate num.Number) string {
	for _, span := range [...]struct {
		// least is the power of ten that it must come to.
		seconds, least int64
		unit           string
	}{{1, -2, "/s"}, {60, 0, "/min"}, {3600, 0, "/h"}, {86400, -2, "/d"}} {
		scaled := rate.Mul(num.FromInt(span.seconds))
		if _, exponent := scientific(scaled); exponent >= span.least {
			return figure(scaled) + span.unit
		}
	}
	return figure(rate) + "/s"
}

var figures = regexp.MustCompile(`⟨[-0-9.e]+⟩`)

// spelt writes a text's figures to three digits, as in 1.23M or 1.23e45.
func spelt(text string) string {
	return figures.ReplaceAllStringFunc(text, func(marked string) string {
		digits, negative := strings.CutPrefix(strings.Trim(marked, "⟨⟩"), "-")
		n, err := num.Parse(digits)
		if err != nil {
			return marked
		}
		mantissa, exponent := scientific(n)
		if mantissa >= 9.995 {
			mantissa, exponent = 1, exponent+1
		}
		shift, suffix := int64(0), "e"+strconv.FormatInt(exponent, 10)
		if exponent >= -3 && exponent < 3 {
			shift, suffix = exponent, ""
		} else if exponent > 0 && exponent/3 < int64(len(spell.Suffixes)) {
			shift, suffix = exponent%3, spell.Suffixes[exponent/3]
		}
		value, _ := strconv.ParseFloat(fmt.Sprintf("%.2fe%d", mantissa, shift), 64)
		if negative {
			return "−" + strconv.FormatFloat(value, 'f', -1, 64) + suffix
		}
		return strconv.FormatFloat(value, 'f', -1, 64) + suffix
	})
}
