package formula

import (
	"strings"

	"tickloom/sim/num"
)

// suffixes gives what each suffix multiplies by. Durations are in seconds.
var suffixes = map[string]int64{
	"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "T": 1e12,
	"s": 1, "min": 60, "h": 60 * 60, "d": 24 * 60 * 60,
}

// numeralLength returns the length of the digits, point and exponent that start text.
func numeralLength(text string) int {
	n := span(text, isDigit)
	if strings.HasPrefix(text[n:], ".") {
		n += 1 + span(text[n+1:], isDigit)
	}
	for _, mark := range [...]string{"e", "E", "e+", "E+", "e-", "E-", "e−", "E−"} {
		if rest, ok := strings.CutPrefix(text[n:], mark); ok && span(rest, isDigit) > 0 {
			return n + len(mark) + span(rest, isDigit)
		}
	}
	return n
}

// literal returns the value of a tokenNumber.
func literal(text string) (value num.Number, err error) {
	if number, percent := strings.CutSuffix(text, "%"); percent {
		value, err = literal(number)
		return value.Div(num.FromInt(100)), err
	}
	n := numeralLength(text)
	numeral, suffix := text[:n], text[n:]
	factor, ok := suffixes[suffix]
	if !ok {
		return value, suffixMistake(numeral, suffix)
	}
	value, err = num.Parse(strings.Replace(numeral, "−", "-", 1))
	if err != nil || value.Cmp(largest.DivDown(num.FromInt(factor))) > 0 {
		return value, numberTooLarge.With(text)
	}
	return value.Mul(num.FromInt(factor)), nil
}

var largest, _ = num.Parse("9.999999999999999999999999999999999e9000000000000000")

func suffixMistake(numeral, suffix string) error {
	text := numeral + suffix
	_, upper := suffixes[strings.ToUpper(suffix)]
	_, lower := suffixes[strings.ToLower(suffix)]
	switch {
	case suffix == "m":
		return minutesOrMillions.With(text, numeral)
	case upper:
		return suffixCase.With(numeral, strings.ToUpper(suffix), text)
	case lower:
		return suffixCase.With(numeral, strings.ToLower(suffix), text)
	case suffix[0] == '.' || suffix[0] == '_':
		return malformedNumber.With(text)
	case suffix == "e" || suffix == "E":
		return noExponent.With(text)
	}
	return unknownSuffix.With(text)
}

// ParseNumber reads one number as a formula spells it, with or without a sign: 15, -1.5M, 2h, 25%, true, 3.5 million, 5 days.
func ParseNumber(text string) (num.Number, error) {
	e, err := Parse(text)
	switch {
	case err != nil:
		return num.Number{}, err
	case e.Kind == Literal || e.Kind == Bool:
		return e.Value, nil
	case e.Kind == Operator && e.Text == "neg" && e.Args[0].Kind == Literal:
		return e.Args[0].Value.Neg(), nil
	}
	return num.Number{}, notOneNumber.With()
}
