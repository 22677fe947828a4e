// Package spell writes numbers, times and lists for people to read, as the page does.
package spell

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"tickloom/sim/num"
)

// Suffixes are those of short numbers, by their power of a thousand.
var Suffixes = []string{"", "K", "M", "B", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No", "Dc"}

// Digits parts a number's size into its significant digits, and the power of ten of the first. Zero has none.
func Digits(n num.Number) (digits string, order int64) {
	mantissa, power, _ := strings.Cut(n.Abs().String(), "e")
	order, _ = strconv.ParseInt(power, 10, 64) // none is 0
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits = strings.TrimLeft(whole+fraction, "0")
	return strings.TrimRight(digits, "0"), order + int64(len(digits)-len(fraction)-1)
}

// Log10 is the logarithm of a number's size, even past a float's range. That of zero is minus infinity.
func Log10(n num.Number) float64 {
	digits, power, _ := strings.Cut(n.Abs().String(), "e")
	mantissa, _ := strconv.ParseFloat(digits, 64)
	exponent, _ := strconv.ParseFloat(power, 64)
	return math.Log10(mantissa) + exponent
}

// Number writes three digits of a number, as in 0.25, 1.23M or 4.5e60.
func Number(n num.Number) string {
	if n.IsZero() {
		return "0"
	}
	if n.Sign() < 0 {
		return "−" + Number(n.Neg())
	}
	return Power(Log10(n))
}

// Power is [Number] for ten to a power.
func Power(log float64) string {
	exponent := math.Floor(log)
	digits := math.Round(math.Pow(10, log-exponent+2))
	if digits >= 1000 {
		digits, exponent = 100, exponent+1
	}
	times := func(power float64) string {
		value, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%.0f", digits, power-2), 64)
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	switch {
	case exponent < -4 || exponent >= 3*float64(len(Suffixes)):
		return fmt.Sprintf("%se%.0f", times(0), exponent)
	case exponent < 0:
		return times(exponent)
	}
	return times(math.Mod(exponent, 3)) + Suffixes[int(exponent)/3]
}

// Time writes a count of ticks in its two largest units, as in "3 h 12 min".
func Time(ticks int64) string {
	if ticks < 597 {
		return num.FromInt(ticks).Div(num.FromInt(60)).RoundPlaces(2).String() + " s"
	}
	units := []struct {
		name    string
		seconds int64
	}{{"y", 365 * 86400}, {"d", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}}
	seconds := (ticks + 30) / 60
	for units[0].seconds > seconds {
		units = units[1:]
	}
	text := fmt.Sprint(seconds/units[0].seconds, " ", units[0].name)
	if rest := seconds % units[0].seconds; len(units) > 1 && rest >= units[1].seconds {
		text += fmt.Sprint(" ", rest/units[1].seconds, " ", units[1].name)
	}
	return text
}

// Percent writes a share. One that is neither none nor all never reads as either.
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.005:
		return "under 1%"
	case share < 1 && share >= 0.995:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Count writes a count of a noun whose plural takes an s.
func Count(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// List joins names as a sentence would, and counts those past the most.
func List(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
