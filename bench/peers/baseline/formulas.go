package main

import "math"

const formulaTicks = 1000

// Variables, as the graph's parameters are.
var growth, jellyBonus, bloomBoost, patience, farmCost, farmRate, goal = 1.15, 0.25, 7.0, 2.0, 500.0, 4.0, 2000.0

func newFormulas() func() int64 {
	return func() (checksum int64) {
		var totals [13]float64
		bank := 1.7e12
		for tick := 1; tick <= formulaTicks; tick++ {
			owned, held := float64(tick%200), float64(tick%37+1)
			bank *= 1.015
			for i, value := range [...]float64{
				math.Ceil(15 * math.Pow(growth, owned)),
				10 * math.Pow(1e3, math.Floor(owned/10)),
				math.Pow(2, math.Floor(owned/10)),
				math.Floor(math.Cbrt(bank/1e12)) - held,
				math.Floor(150*math.Sqrt(bank/1e15)) - held,
				1 + jellyBonus*held,
				1 + held*(1+bank/100),
				choose(held < 5, bloomBoost, 1),
				choose(held > 3 && owned >= max(50, patience*held), 1, 0),
				choose(goal/(held+farmRate) < (goal-farmCost)/held, 1, 0),
				min(owned/10, held/8),
				min(10*math.Sqrt(owned), 200),
				math.Floor(math.Log10(bank)),
			} {
				totals[i] += value
			}
		}
		for _, total := range totals {
			firstNineDigits := math.Round(total / math.Pow(10, math.Floor(math.Log10(total))-8))
			checksum += int64(firstNineDigits)
		}
		return checksum
	}
}

func choose(condition bool, a, b float64) float64 {
	if condition {
		return a
	}
	return b
}
