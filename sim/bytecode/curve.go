package bytecode

import (
	"slices"

	"tickloom/sim/num"
)

// mostTerms bounds the degree of a curve's polynomial.
const mostTerms = 9

var unity = num.FromInt(1)

// A Curve is a value over a run of steps 0, 1, 2 and so on, as a price is over some purchases.
// Its interval holds every step's value.
type Curve struct {
	Interval
	Form
}

// A Form says that the value at step k is (Terms[0] + Terms[1]*k + Terms[2]*k^2 ...) * Ratio^k.
// With no terms, none is known. A ratio of zero stands for none.
type Form struct {
	Terms []num.Number
	Ratio num.Number
}

// Flat is the curve that stays at one value.
func Flat(value num.Number) Curve { return Curve{Interval: Interval{value, value}} }

// Counting is the curve that rises by one a step, so many times.
func Counting(from, times num.Number) Curve {
	return Curve{Interval{from, from.Add(times)}, Form{Terms: []num.Number{from, unity}}}
}

func (c Curve) form() Form {
	if c.Single() {
		return Form{Terms: []num.Number{c.Lo}}
	}
	return c.Form
}

// Follow applies the function at each step, and reports whether the result can be bounded. It panics as [Fn.Bound] does.
func (fn Fn) Follow(a, b Curve) (Curve, bool) {
	bounds, bounded := fn.Bound(a.Interval, b.Interval)
	if !bounded || bounds.Single() {
		return Curve{Interval: bounds}, bounded
	}
	return Curve{bounds, fn.formOf(a, b)}, true
}

// formOf is the closed form of a function of two curves, for the functions that keep one.
func (fn Fn) formOf(a, b Curve) Form {
	x, y := a.form(), b.form()
	switch {
	case fn == Min && a.Hi.Cmp(b.Lo) <= 0, fn == Max && a.Lo.Cmp(b.Hi) >= 0, fn == Abs && a.Lo.Sign() >= 0:
		return x
	case fn == Min && b.Hi.Cmp(a.Lo) <= 0, fn == Max && b.Lo.Cmp(a.Hi) >= 0:
		return y
	case fn == Floor || fn == Ceil || fn == Round:
		if x.Ratio.IsZero() && !slices.ContainsFunc(x.Terms, func(term num.Number) bool { return !term.IsInt() }) {
			return x
		}
	case fn == Neg:
		return x.each(num.Number.Neg)
	case fn == Add:
		return x.plus(y)
	case fn == Sub:
		return x.plus(y.each(num.Number.Neg))
	case fn == Mul:
		return x.times(y)
	case fn == Div && b.Single():
		return x.each(func(term num.Number) num.Number { return term.Div(b.Lo) })
	case fn == Pow && a.Single() && y.Ratio.IsZero() && len(y.Terms) == 2 && y.Terms[1].Cmp(unity) == 0:
		return Form{[]num.Number{a.Lo.Pow(y.Terms[0])}, a.Lo}
	case fn == Pow && b.Single():
		if degree, whole := b.Lo.Int64(); whole && degree > 0 && degree < mostTerms {
			power := x
			for range degree - 1 {
				power = power.times(x)
			}
			return power
		}
	}
	return Form{}
}

func (f Form) each(change func(num.Number) num.Number) Form {
	f.Terms = slices.Clone(f.Terms)
	for i, term := range f.Terms {
		f.Terms[i] = change(term)
	}
	return f
}

func (f Form) plus(g Form) Form {
	if f.Terms == nil || g.Terms == nil || f.Ratio.Cmp(g.Ratio) != 0 {
		return Form{}
	}
	sum := Form{make([]num.Number, max(len(f.Terms), len(g.Terms))), f.Ratio}
	copy(sum.Terms, f.Terms)
	for i, term := range g.Terms {
		sum.Terms[i] = sum.Terms[i].Add(term)
	}
	return sum
}

// times multiplies two forms. The product of two ratios would be rounded, and its powers wrong, so at most one may have one.
func (f Form) times(g Form) Form {
	size := len(f.Terms) + len(g.Terms) - 1
	if f.Terms == nil || g.Terms == nil || size > mostTerms || !f.Ratio.IsZero() && !g.Ratio.IsZero() {
		return Form{}
	}
	product := Form{make([]num.Number, size), f.Ratio.Add(g.Ratio)}
	for i, a := range f.Terms {
		for j, b := range g.Terms {
			product.Terms[i+j] = product.Terms[i+j].Add(a.Mul(b))
		}
	}
	return product
}

// Sum adds up the first count steps, if there is a closed form for that.
func (c Curve) Sum(count num.Number) (sum num.Number, known bool) {
	switch {
	case c.Single():
		return c.Lo.Mul(count), true
	case len(c.Terms) == 1 && !c.Ratio.IsZero():
		return c.Terms[0].Mul(geometricSum(c.Ratio, count)), true
	case c.Terms == nil || !c.Ratio.IsZero():
		return sum, false
	}
	// The sums of the powers of k follow one from another, since count^(j+1) is the sum of each step's rise in k^(j+1).
	var powerSums []num.Number
	for j, term := range c.Terms {
		rest, ways := count.Pow(num.FromInt(int64(j+1))), int64(1)
		for i, lower := range powerSums {
			rest, ways = rest.Sub(lower.Mul(num.FromInt(ways))), ways*int64(j+1-i)/int64(i+1)
		}
		powerSums = append(powerSums, rest.Div(num.FromInt(int64(j+1))))
		sum = sum.Add(term.Mul(powerSums[j]))
	}
	return sum, true
}

// geometricSum is 1 + ratio + ratio^2 and so on, for count terms.
func geometricSum(ratio, count num.Number) num.Number {
	step := ratio.Sub(unity)
	if step.Mul(count).Abs().Cmp(unity) > 0 {
		return ratio.Pow(count).Sub(unity).Div(step)
	}
	// That power would be so near 1 that few of its digits were left. This is its binomial series.
	sum, term := count, count
	for k := int64(1); ; k++ {
		term = term.Mul(step).Mul(count.Sub(num.FromInt(k))).Div(num.FromInt(k + 1))
		more := sum.Add(term)
		if more.Cmp(sum) == 0 {
			return sum
		}
		sum = more
	}
}

// RoundingGain is what rounding each of the first count steps adds to their sum, if that repeats soon enough to tell.
// The fractions of a polynomial with two decimals come round again after a hundred steps, and those of thirds after three.
func (c Curve) RoundingGain(count num.Number, round func(num.Number) num.Number) (gain num.Number, known bool) {
	const longest = 1000
	if c.Terms == nil || !c.Ratio.IsZero() {
		return gain, false
	}
	period := int64(1)
	for _, term := range c.Terms {
		for sofar := period; period <= longest && !term.Mul(num.FromInt(period)).Settled().IsInt(); {
			period += sofar
		}
	}
	if period > longest || count.Cmp(num.FromInt(period)) < 0 {
		return gain, false
	}
	odd := count.Mod(num.FromInt(period))
	repeats := count.Sub(odd).Div(num.FromInt(period))
	for k := range period {
		step, value := num.FromInt(k), num.Number{}
		for _, term := range slices.Backward(c.Terms) {
			value = value.Mul(step).Add(term)
		}
		times := repeats
		if step.Cmp(odd) < 0 {
			times = times.Add(unity)
		}
		gain = gain.Add(round(value).Sub(value).Mul(times))
	}
	return gain, true
}
