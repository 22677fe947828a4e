package sweep

import (
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// countless stands for any count that is past every limit.
const countless = 1 << 30

// A stretch is one item of a list of values: a single one, or a range. Its values are worked out when asked for.
type stretch struct {
	count int
	at    func(i int) string
}

func single(text string) stretch { return stretch{1, func(int) string { return text }} }

var (
	rangeSyntax = regexp.MustCompile(`^(.*?)(?:\.\.|…)([^:]*)(?::\s*([x×*]?)(.*))?$`)
	// In 1,000 and in 1,05 the comma was not meant to part two values.
	leadingZero = regexp.MustCompile(`^0\d`)
)

// parseValues reads a list of numbers and ranges, such as "1, 2, 5..20:5".
func parseValues(text string) ([]stretch, error) {
	var list []stretch
	for item := range strings.SplitSeq(text, ",") {
		if len(list) > 0 && leadingZero.MatchString(item) {
			return nil, errors.New("commas part the values, so write a number as 1000 or 1.05")
		}
		s, err := parseStretch(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		list = append(list, s)
	}
	return list, nil
}

func parseNumber(text string) (num.Number, error) {
	if strings.TrimSpace(text) == "" {
		return num.Number{}, errors.New("a value is missing; give a list such as 1,2,5 or a range such as 1..2:0.1")
	}
	value, err := formula.ParseNumber(text)
	if err != nil {
		return value, fmt.Errorf("%.40q is not a number or a range such as 1..2:0.1: %w", text, err)
	}
	return value, nil
}

func parseStretch(item string) (stretch, error) {
	m := rangeSyntax.FindStringSubmatch(item)
	if m == nil {
		value, err := parseNumber(item)
		if word := formula.Fold(item); word == "true" || word == "false" {
			return single(word), nil
		}
		return single(value.String()), err
	}
	if strings.HasPrefix(m[2], ".") {
		return stretch{}, fmt.Errorf("a range has two dots, as in 0..0.5:0.1, and %.40q has three", item)
	}
	from, badFrom := parseNumber(m[1])
	to, badTo := parseNumber(m[2])
	step, badStep := num.FromInt(1), error(nil)
	if strings.Contains(item, ":") {
		step, badStep = parseNumber(m[4])
	} else if to.Cmp(from) < 0 {
		step = step.Neg()
	}
	for _, err := range []error{badFrom, badTo, badStep} {
		if err != nil {
			return stretch{}, err
		}
	}
	if m[3] != "" {
		return geometric(from, to, step)
	}
	return arithmetic(from, to, step)
}

func arithmetic(from, to, step num.Number) (stretch, error) {
	switch {
	case step.IsZero():
		return stretch{}, errors.New("the step is zero")
	case to.Cmp(from) == -step.Sign():
		return stretch{}, fmt.Errorf("a step of %s leads from %s away from %s", step, from, to)
	}
	return between(from, to, func(i num.Number) num.Number { return from.Add(step.Mul(i)) }), nil
}

func geometric(from, to, factor num.Number) (stretch, error) {
	switch growth := factor.Cmp(num.FromInt(1)); {
	case from.Sign() <= 0 || to.Sign() <= 0 || factor.Sign() <= 0:
		return stretch{}, errors.New("a range that multiplies needs ends and a factor above zero")
	case growth == 0:
		return stretch{}, errors.New("a factor of 1 is a step of zero")
	case to.Cmp(from) == -growth:
		return stretch{}, fmt.Errorf("a factor of %s leads from %s away from %s", factor, from, to)
	}
	return between(from, to, func(i num.Number) num.Number { return from.Mul(factor.Pow(i)) }), nil
}

// between holds the terms that fall short of a range's end, and then the end itself.
func between(from, to num.Number, term func(i num.Number) num.Number) stretch {
	direction := to.Cmp(from)
	last := sort.Search(countless, func(i int) (arrived bool) {
		// A term that overflows lies past any end.
		defer func() { arrived = recover() != nil || arrived }()
		return direction == 0 || to.Cmp(term(num.FromInt(int64(i)))) != direction
	})
	return stretch{last + 1, func(i int) string {
		if i == last {
			return to.String()
		}
		return term(num.FromInt(int64(i))).String()
	}}
}
