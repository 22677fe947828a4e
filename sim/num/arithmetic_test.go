package num

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func TestArithmeticAgreesWithApd(t *testing.T) {
	even, exact := context(precision, apd.RoundHalfEven), context(400, apd.RoundHalfEven)
	mod := func(d, x, y *apd.Decimal) (apd.Condition, error) {
		must(t)(exact.Rem(d, x, y))
		if !d.IsZero() && x.Negative != y.Negative {
			return even.Add(d, d, y)
		}
		return 0, nil
	}
	for _, op := range []struct {
		name    string
		divides bool
		ours    func(a, b Number) Number
		theirs  func(d, x, y *apd.Decimal) (apd.Condition, error)
	}{
		{"+", false, Number.Add, even.Add},
		{"-", false, Number.Sub, even.Sub},
		{"*", false, Number.Mul, even.Mul},
		{"* up", false, Number.MulUp, context(precision, apd.RoundUp).Mul},
		{"/", true, Number.Div, even.Quo},
		{"/ down", true, Number.DivDown, context(precision, apd.RoundDown).Quo},
		{"%", true, Number.Mod, mod},
	} {
		r := seeded()
		for range 6000 {
			a, b := anyNumber(r, 60), anyNumber(r, 60)
			if op.divides && b.IsZero() {
				continue
			}
			var want apd.Decimal
			must(t)(op.theirs(&want, decimal(a), decimal(b)))
			agree(t, op.ours(a, b), &want, a, op.name, b)
		}
	}
}

func TestRoundingAgreesWithFractions(t *testing.T) {
	floor := func(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }
	r := seeded()
	for range 2500 {
		a, places := anyNumber(r, 45), r.IntN(30)-10
		x := fraction(a)
		unit := fraction(Number{lo: 1, exp: int64(-places)})
		for name, pair := range map[string][2]*big.Rat{
			"floor":  {fraction(a.Floor()), floor(x)},
			"ceil":   {fraction(a.Ceil().Neg()), floor(fraction(a.Neg()))},
			"round":  {fraction(a.Round()), new(big.Rat).SetInt(halfAwayOf(x))},
			"places": {new(big.Rat).Quo(fraction(a.RoundPlaces(places)), unit), new(big.Rat).SetInt(halfAwayOf(new(big.Rat).Quo(x, unit)))},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Fatalf("%s of %v (%d places): %v, want %v", name, a, places, pair[0], pair[1])
			}
		}
		n, ok := a.Int64()
		if a.IsInt() != x.IsInt() || ok != (x.IsInt() && x.Num().IsInt64()) || ok && (n != x.Num().Int64() || FromInt(n).Cmp(a) != 0) {
			t.Fatalf("%v: IsInt %v, Int64 %v %v", a, a.IsInt(), n, ok)
		}
	}
}

func fraction(a Number) *big.Rat {
	x, _ := new(big.Rat).SetString(decimal(a).String())
	return x
}

func halfAwayOf(x *big.Rat) *big.Int {
	shifted := new(big.Rat).Add(x, big.NewRat(int64(x.Sign()), 2))
	return new(big.Int).Quo(shifted.Num(), shifted.Denom())
}

func TestCmpAgreesWithApd(t *testing.T) {
	r := seeded()
	for range 10000 {
		a, b := anyNumber(r, 40), anyNumber(r, 40)
		if got, want := a.Cmp(b), decimal(a).Cmp(decimal(b)); got != want || a.Sign() != decimal(a).Sign() {
			t.Fatalf("%v against %v: %d, want %d; sign %d", a, b, got, want, a.Sign())
		}
	}
}

// padded returns the form of a that has 34 digits.
func padded(a Number) Number {
	room := precision - a.coefficient().digits()
	return pack(a.sign(), a.coefficient().mulLow(pow10[room]), a.exp-int64(room))
}

func TestResultsDoNotDependOnForm(t *testing.T) {
	r := seeded()
	for range 1000 {
		a, b := anyNumber(r, 40).trimmed(), anyNumber(r, 40).trimmed()
		for name, op := range operations {
			short, long := outcome(func() Number { return op(a, b) }), outcome(func() Number { return op(padded(a), padded(b)) })
			if short != long {
				t.Fatalf("%s of %v and %v: %s when trimmed, %s when padded", name, a, b, short, long)
			}
		}
		short, _ := a.AppendBinary(nil)
		long, _ := padded(a).AppendBinary(nil)
		if !bytes.Equal(short, long) || a.Cmp(padded(a)) != 0 {
			t.Fatalf("the forms of %v differ", a)
		}
	}
}

func unary(op func(Number) Number) func(a, b Number) Number {
	return func(a, _ Number) Number { return op(a) }
}

var operations = map[string]func(a, b Number) Number{
	"+": Number.Add, "-": Number.Sub, "*": Number.Mul, "/": Number.Div, "%": Number.Mod, "^": Number.Pow,
	"mulUp": Number.MulUp, "divDown": Number.DivDown, "atan2": Atan2,
	"floor": unary(Number.Floor), "ceil": unary(Number.Ceil), "round": unary(Number.Round),
	"sqrt": unary(Number.Sqrt), "cbrt": unary(Number.Cbrt), "exp": unary(Number.Exp),
	"ln": unary(Number.Ln), "log10": unary(Number.Log10), "log2": unary(Number.Log2),
	"sin": unary(Number.Sin), "cos": unary(Number.Cos),
}

func TestNothingAllocates(t *testing.T) {
	a, b := parse("1.234567890123456789012345678901234"), parse("7.5")
	for name, op := range operations {
		if n := testing.AllocsPerRun(10, func() { op(a, b) }); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}
