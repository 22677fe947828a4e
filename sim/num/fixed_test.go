package num

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// anyFixed draws a Fixed of any size, favouring whole numbers, halves and the edges of the range.
func anyFixed(r *rand.Rand) Fixed {
	a := Fixed(r.Uint64()) >> r.IntN(64)
	switch r.IntN(8) {
	case 0:
		return a &^ (One/2 - 1)
	case 1:
		return Fixed(1-2*r.IntN(2))<<r.IntN(64) + Fixed(r.IntN(3)-1)
	}
	return a
}

func exactly(a Fixed) *big.Rat { return big.NewRat(int64(a), int64(One)) }

// expect checks a result against a count of 2^-32, where nil means that there is no result.
func expect(t *testing.T, name string, a, b Fixed, want *big.Int) func(Fixed, bool) {
	return func(got Fixed, ok bool) {
		t.Helper()
		if fits := want != nil && want.IsInt64(); ok != fits || ok && int64(got) != want.Int64() {
			t.Fatalf("%s of %d and %d: %d, %v; want %v", name, a, b, got, ok, want)
		}
	}
}

func nearestRootOf(n *big.Int) *big.Int {
	root := new(big.Int).Lsh(n, 2)
	return root.Sqrt(root).Add(root, big.NewInt(1)).Rsh(root, 1)
}

func TestFixedAgreesWithBigIntegers(t *testing.T) {
	r := seeded()
	fresh := func() *big.Int { return new(big.Int) }
	for range 5000 {
		a, b := anyFixed(r), anyFixed(r)
		x, y := big.NewInt(int64(a)), big.NewInt(int64(b))
		expect(t, "+", a, b, fresh().Add(x, y))(a.Add(b))
		expect(t, "-", a, b, fresh().Sub(x, y))(a.Sub(b))
		product := fresh().Mul(x, y)
		expect(t, "*", a, b, product.Add(product, big.NewInt(1<<31)).Rsh(product, 32))(a.Mul(b))
		var quotient, remainder, root *big.Int
		if b != 0 {
			quotient = halfAwayOf(new(big.Rat).SetFrac(fresh().Lsh(x, 32), y))
			if remainder = fresh().Mod(x, y); b < 0 && remainder.Sign() != 0 {
				remainder.Add(remainder, y)
			}
		}
		if a >= 0 {
			root = nearestRootOf(fresh().Lsh(x, 32))
		}
		expect(t, "/", a, b, quotient)(a.Div(b))
		expect(t, "%", a, b, remainder)(a.Mod(b))
		expect(t, "sqrt", a, 0, root)(a.Sqrt())
		expect(t, "hypot", a, b, nearestRootOf(fresh().Add(fresh().Mul(x, x), fresh().Mul(y, y))))(Hypot(a, b))
		expect(t, "neg", a, 0, fresh().Neg(x))(a.Neg())
		expect(t, "abs", a, 0, fresh().Abs(x))(a.Abs())
		expect(t, "floor", a, 0, fresh().Lsh(fresh().Rsh(x, 32), 32))(a.Floor(), true)
		expect(t, "ceil", a, 0, fresh().Neg(fresh().Lsh(fresh().Rsh(fresh().Neg(x), 32), 32)))(a.Ceil())
		expect(t, "round", a, 0, fresh().Lsh(halfAwayOf(exactly(a)), 32))(a.Round())
		expect(t, "from int", a, 0, fresh().Lsh(x, 32))(FixedFromInt(int64(a)))
	}
}

func TestRootsBesideEveryHalf(t *testing.T) {
	r := seeded()
	for i := range uint64(100000) {
		root := 1 + i
		if i > 5000 {
			root = 1 + r.Uint64N(1<<48-2)>>r.IntN(40)
		}
		below := square(root).add(u128{lo: root})
		above := below.add(pow10[0])
		if nearestRoot(below.hi, below.lo) != root || nearestRoot(above.hi, above.lo) != root+1 {
			t.Fatalf("beside %d.5: %d and %d", root, nearestRoot(below.hi, below.lo), nearestRoot(above.hi, above.lo))
		}
	}
}

func TestConversions(t *testing.T) {
	r := seeded()
	for range 4000 {
		a, n := anyFixed(r), anyNumber(r, 50)
		expect(t, "fixed of "+n.String(), 0, 0, halfAwayOf(new(big.Rat).Quo(fraction(n), exactly(1))))(n.Fixed())
		shortest := a.Number().trimmed()
		expect(t, "round trip", a, 0, big.NewInt(int64(a)))(shortest.Fixed())
		if shortest.exp < 0 {
			for _, mode := range []rounding{towardZero, awayFromZero} {
				if back, ok := shortest.roundAt(shortest.exp+1, mode).Fixed(); ok && back == a {
					t.Fatalf("%v is not the shortest decimal of %d", shortest, a)
				}
			}
		}
	}
	if tenth, _ := parse("0.1").Fixed(); tenth.String() != "0.1" {
		t.Errorf("a fixed 0.1 reads as %v", tenth)
	}
}

func TestFixedFunctionsAgreeWithNumbers(t *testing.T) {
	always := func(op func(Fixed) Fixed) func(a, _ Fixed) (Fixed, bool) {
		return func(a, _ Fixed) (Fixed, bool) { return op(a), true }
	}
	first := func(op func(Fixed) (Fixed, bool)) func(a, _ Fixed) (Fixed, bool) {
		return func(a, _ Fixed) (Fixed, bool) { return op(a) }
	}
	unit := FromInt(int64(One))
	for name, op := range map[string]func(a, b Fixed) (Fixed, bool){
		"^": Fixed.Pow, "cbrt": first(Fixed.Cbrt), "exp": first(Fixed.Exp),
		"ln": first(Fixed.Ln), "log10": first(Fixed.Log10), "log2": first(Fixed.Log2),
		"sin": always(Fixed.Sin), "cos": always(Fixed.Cos),
		"atan2": func(y, x Fixed) (Fixed, bool) { return FixedAtan2(y, x), true },
	} {
		r := seeded()
		for range 1000 {
			a, b := anyFixed(r), anyFixed(r)
			got, ok := op(a, b)
			want, err := Parse(outcome(func() Number {
				return operations[name](FromInt(int64(a)).Div(unit), FromInt(int64(b)).Div(unit)).Mul(unit)
			}))
			exists := err == nil && want.Round().Cmp(FromInt(math.MinInt64)) >= 0 && want.Round().Cmp(FromInt(math.MaxInt64)) <= 0
			if ok != exists || ok && want.Sub(FromInt(int64(got))).Abs().Cmp(parse("0.501")) > 0 {
				t.Fatalf("%s of %d and %d: %d, %v; want %v, %v", name, a, b, got, ok, want, err)
			}
		}
	}
}

// The largest roots that nearestRoot takes have 48 bits, and settle mends a guess that is off by less than a half.
func TestGuessRootHasItsBits(t *testing.T) {
	r := seeded()
	for i := uint64(256); i < 1024; i++ {
		for range 200 {
			// The parabola is at its worst at the ends of its stretch.
			m := i<<54 + (r.Uint64N(1<<54)>>r.IntN(20) ^ -r.Uint64N(2)&(1<<54-1))
			want, _ := floorRoot(u128{lo: m}.shl(62))
			if off := magnitude(int64(guessRoot(m) - want)); off >= 1<<14 {
				t.Fatalf("the guess for %#x is off by %d", m, off)
			}
		}
	}
}
