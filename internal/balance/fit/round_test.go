package fit

import (
	"testing"

	"tickloom/graph/formula"
)

func TestAValueIsWrittenInTheMannerOfTheOld(t *testing.T) {
	for _, c := range []struct{ old, value, want string }{
		{"100", "1200", "1200"}, {"1.4M", "340000", "340K"}, {"25k", "340000", "340k"}, {"25K", "900", "900"}, {"1T", "2e15", "2e15"},
		{"1e21", "2e21", "2e21"}, {"2.1e5", "-340000", "-3.4e5"}, {"25%", "0.4", "40%"}, {"90min", "7200", "120min"}, {"90min", "10", "10"},
		{"+20%", "0.35", "+35%"}, {"-10%", "0.05", "+5%"}, {"2 weeks", "864000", "10d"}, {"2 h 15 min", "9000", "2.5h"}, {"3.5 million", "4e6", "4000000"}, {"1,500", "1500", "1,500"},
	} {
		d := dial{text: c.old, was: must(formula.ParseNumber(c.old))}
		value := must(formula.ParseNumber(c.value))
		if got := d.spell(value); got != c.want || must(formula.ParseNumber(got)).Cmp(value) != 0 {
			t.Errorf("%s in place of %s is written %s, want %s", c.value, c.old, got, c.want)
		}
	}
}
