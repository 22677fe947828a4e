package num

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

// fine has so many digits that rounding its results to 34 gives the correctly rounded ones.
var fine = context(90, apd.RoundHalfEven)

func rounded(t *testing.T, x *apd.Decimal) *apd.Decimal {
	var d apd.Decimal
	must(t)(context(precision, apd.RoundHalfEven).Round(&d, x))
	return &d
}

func positive(r *rand.Rand, spread int) Number {
	a := anyNumber(r, spread).Abs()
	if a.IsZero() || r.IntN(8) == 0 {
		return one.Add(Number{lo: r.Uint64N(1000) + 1, hi: r.Uint64() & signBit, exp: -int64(4 + r.IntN(30))})
	}
	return a
}

func TestLogarithmsAgreeWithApd(t *testing.T) {
	r := seeded()
	var ln2, ln10 apd.Decimal
	must(t)(fine.Ln(&ln2, apd.New(2, 0)))
	must(t)(fine.Ln(&ln10, apd.New(10, 0)))
	for range 80 {
		a := positive(r, 400)
		var ln, want apd.Decimal
		must(t)(fine.Ln(&ln, decimal(a)))
		agree(t, a.Ln(), rounded(t, &ln), "ln", a)
		must(t)(fine.Quo(&want, &ln, &ln2))
		agree(t, a.Log2(), rounded(t, &want), "log2", a)
		must(t)(fine.Quo(&want, &ln, &ln10))
		agree(t, a.Log10(), rounded(t, &want), "log10", a)

		x := anyNumber(r, 40).remainder(FromInt(900))
		must(t)(fine.Exp(&want, decimal(x)))
		agree(t, x.Exp(), rounded(t, &want), "exp", x)
	}
}

func TestPowersAgreeWithApd(t *testing.T) {
	r := seeded()
	for i := range 1000 {
		a, b := positive(r, 40), FromInt(int64(r.IntN(120)-40))
		switch {
		case i%16 == 0:
			b = anyNumber(r, 5).remainder(FromInt(50))
		case i%2 == 1:
			a = a.Neg()
		}
		var want apd.Decimal
		must(t)(fine.Pow(&want, decimal(a), decimal(b)))
		// Pow promises the result to 54 digits, rounded; that differs from one rounding only within 1e-20 of a tie.
		got := a.Pow(b)
		if decimal(got).Cmp(rounded(t, &want)) != 0 {
			must(t)(context(trustedPowerDigits-1, apd.RoundHalfEven).Round(&want, &want))
		}
		agree(t, got, rounded(t, &want), a, "^", b)
	}
}

func TestPricesAreCorrectlyRounded(t *testing.T) {
	for _, growth := range []string{"1.07", "1.15", "1.5", "0.5", "2", "1.0001"} {
		exact, everything := apd.New(1, 0), context(3000, apd.RoundHalfEven)
		for n := range int64(500) {
			agree(t, parse(growth).Pow(FromInt(n)), rounded(t, exact), growth, "^", n)
			must(t)(everything.Mul(exact, exact, decimal(parse(growth))))
		}
	}
}

func TestRootsAreCorrectlyRounded(t *testing.T) {
	r := seeded()
	for range 1200 {
		a := positive(r, 400)
		for degree, root := range map[int]Number{2: a.Sqrt(), 3: a.Neg().Cbrt().Neg()} {
			// a lies between the powers of the two midpoints next to its root.
			root = padded(root)
			half := fraction(Number{lo: 5, exp: root.exp - 1})
			for _, side := range []int{-1, 1} {
				midpoint := new(big.Rat).Mul(half, big.NewRat(int64(side), 1))
				midpoint.Add(midpoint, fraction(root))
				n := big.NewInt(int64(degree))
				power := new(big.Rat).SetFrac(new(big.Int).Exp(midpoint.Num(), n, nil), new(big.Int).Exp(midpoint.Denom(), n, nil))
				if power.Cmp(fraction(a)) != side {
					t.Fatalf("root %d of %v = %v", degree, a, root)
				}
			}
		}
	}
}

func TestResultsThatFitAreExact(t *testing.T) {
	r := seeded()
	for range 1000 {
		a := Number{lo: 1 + r.Uint64N(2e11), exp: r.Int64N(2e6) - 1e6}
		square, cube := a.Mul(a), a.Mul(a).Mul(a)
		tens, twos := FromInt(r.Int64N(2*maxExponent)-maxExponent), FromInt(r.Int64N(160)-48)
		for name, pair := range map[string][2]Number{
			"sqrt": {square.Sqrt(), a}, "cbrt": {cube.Cbrt(), a},
			"^0.5": {square.Pow(parse("0.5")), a}, "^1.5": {square.Pow(parse("1.5")), cube},
			"log10": {FromInt(10).Pow(tens).Log10(), tens}, "log2": {FromInt(2).Pow(twos).Log2(), twos},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Fatalf("%s: %v, want %v", name, pair[0], pair[1])
			}
		}
	}
}

// sineAndCosine sums both series in math/big, with no reduction of the angle: precision makes up for that.
func sineAndCosine(a Number) (sine, cosine *big.Float) {
	number := func() *big.Float { return new(big.Float).SetPrec(800) }
	x, term := number().SetRat(fraction(a)), number().SetInt64(1)
	sums := [4]*big.Float{number(), number(), number(), number()}
	for n := range 600 {
		sums[n%4].Add(sums[n%4], term)
		term.Mul(term, x).Quo(term, number().SetInt64(int64(n+1)))
		if term.MantExp(nil) < -800 {
			break
		}
	}
	return sums[1].Sub(sums[1], sums[3]), sums[0].Sub(sums[0], sums[2])
}

func TestAnglesAgreeWithSeries(t *testing.T) {
	r := seeded()
	for range 100 {
		a := anyNumber(r, 20).remainder(FromInt(50))
		sine, cosine := sineAndCosine(a)
		for _, c := range []struct {
			got  Number
			want *big.Float
		}{{a.Sin(), sine}, {a.Cos(), cosine}} {
			want, _, _ := apd.NewFromString(c.want.Text('e', 90))
			agree(t, c.got, rounded(t, want), "sin or cos of", a)
		}

		// The point lies to the left of the direction one digit below its angle, and to the right of the one above.
		y, x := anyNumber(r, 5), anyNumber(r, 5)
		angle := padded(Atan2(y, x))
		if y.IsZero() {
			continue
		}
		for _, side := range []int64{-1, 1} {
			sine, cosine := sineAndCosine(angle.Add(FromInt(side).Mul(Number{lo: 1, exp: angle.exp})))
			sine.Mul(sine, new(big.Float).SetPrec(800).SetRat(fraction(x)))
			cosine.Mul(cosine, new(big.Float).SetPrec(800).SetRat(fraction(y)))
			if sine.Cmp(cosine) != int(side) || angle.Sign() != y.Sign() {
				t.Fatalf("atan2(%v, %v) = %v", y, x, angle)
			}
		}
	}
}
