package nodes

import (
	"fmt"
	"regexp"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
)

// The inputs in this file mean what a balance sheet means by the same text.

// limit plans an input that may say Infinity, which is as good as none.
func limit(p place, key string) bytecode.Code {
	if p.Limitless(key) {
		return 0
	}
	return bounded(p, key, notNegative)
}

var signedPercent = regexp.MustCompile(`^\s*[-+−]\s*[\d.]+%\s*$`)

// asChange reads +20% as 1.2 and -10% as 0.9.
func asChange(text string, _ int) string {
	if signedPercent.MatchString(text) {
		return "1" + text
	}
	return text
}

// asShare reads a level's rate as that of all the levels together.
func asShare(text string, level int) string {
	if level == 0 {
		return text
	}
	return fmt.Sprintf("(%s) / %d", bare(text), level)
}

// asStep reads a level's factor as that of all the levels together, since the engine counts a factor once for each.
func asStep(adds bool) func(string, int) string {
	return func(text string, level int) string {
		switch text = asChange(text, level); {
		case level == 0:
			return text
		case adds:
			return fmt.Sprintf("1 + ((%s) - 1) / %d", bare(text), level)
		}
		return fmt.Sprintf("(%s) ^ (1 / %d)", bare(text), level)
	}
}

// bare spells a quantity such as 2 hours so that it can stand inside a formula.
func bare(text string) string {
	if value, err := formula.ParseNumber(text); err == nil {
		return value.String()
	}
	return text
}

// priceGrowth plans a price's growth. A price for each level has none, and there are no more levels than prices.
func priceGrowth(p place) bytecode.Code {
	if levels := p.Levels("cost"); levels > 1 {
		p.Thing().Max = p.Constant(int64(levels))
		return p.Constant(1)
	}
	return bounded(p.Respelt("growth", asChange), "growth", aboveZero)
}
