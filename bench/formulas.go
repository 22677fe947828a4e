package main

import (
	"strconv"
	"strings"
)

// formulas adds each of the examples' kinds of formula to a total of its own, on every tick.
var formulas = workload{
	name: "formulas", unit: "tick",
	peers: [][]string{{"node", "formulas.js"}, handWrittenGo},
	trials: []trial{{
		name: "on number", beside: "formulas", units: formulaRun.ticks, checksum: "5693754821", prepare: formulaRun.prepare,
	}},
}

var formulaRun = projectRun{
	file: "formulas.json", ticks: 1000, combine: sumOfLeadingDigits,
	values: []string{
		"Price", "TierPrice", "TierFactor", "SwarmGain", "SaleGain", "Bonus", "Handful",
		"Boost", "Resets", "Builds", "Slowest", "Spread", "Digits",
	},
}

// sumOfLeadingDigits adds up the first nine digits of each value, which is as far as the peers' doubles can be trusted.
func sumOfLeadingDigits(values []string) string {
	var sum int64
	for _, value := range values {
		x, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return err.Error()
		}
		mantissa, _, _ := strings.Cut(strconv.FormatFloat(x, 'e', 8, 64), "e")
		digits, _ := strconv.ParseInt(strings.Replace(mantissa, ".", "", 1), 10, 64)
		sum += digits
	}
	return strconv.FormatInt(sum, 10)
}
