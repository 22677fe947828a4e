package num

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func parse(text string) Number {
	a, err := Parse(text)
	if err != nil {
		panic(fmt.Sprintf("%s: %v", text, err))
	}
	return a
}

func context(digits uint32, mode apd.Rounder) *apd.Context {
	c := apd.BaseContext.WithPrecision(digits)
	c.Rounding = mode
	return c
}

func bigOf(x u128) *big.Int {
	hi := new(big.Int).SetUint64(x.hi)
	return hi.Lsh(hi, 64).Or(hi, new(big.Int).SetUint64(x.lo))
}

// decimal converts from the limbs, so that it does not rest on String.
func decimal(a Number) *apd.Decimal {
	d := apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(bigOf(a.coefficient())), int32(a.exp))
	d.Negative = a.sign() != 0
	return d
}

// anyNumber draws a Number in any form, with an exponent within spread. It favours the digits that make carries,
// ties and trailing zeros, and the edges of the limbs.
func anyNumber(r *rand.Rand, spread int) Number {
	alphabet := []string{"0123456789", "0123456789", "09", "05", "0", "9", "00001", "49"}[r.IntN(8)]
	c := u128{lo: uint64(1 + r.IntN(9))}
	for range []int{r.IntN(3), r.IntN(34), 33, 17 + r.IntN(4)}[r.IntN(4)] {
		c = c.mulLow(pow10[1]).add(u128{lo: uint64(alphabet[r.IntN(len(alphabet))] - '0')})
	}
	switch r.IntN(40) {
	case 0:
		return Number{}
	case 1, 2:
		c = pow10[0].shl(uint(1 + r.IntN(112))).sub(u128{lo: uint64(r.IntN(2))})
	}
	exp := []int{0, r.IntN(2*spread+1) - spread, r.IntN(5) - 2, r.IntN(3) - int(c.digits())}[r.IntN(4)]
	return Number{hi: c.hi | r.Uint64()&signBit, lo: c.lo, exp: int64(exp)}
}

func agree(t *testing.T, got Number, want *apd.Decimal, operation ...any) {
	t.Helper()
	wellFormed := got.coefficient().less(pow10[precision]) && (!got.coefficient().isZero() || got.hi == 0 && got.exp == 0)
	if !wellFormed || decimal(got).Cmp(want) != 0 {
		t.Fatalf("%s= %v (%#v), want %v", strings.ReplaceAll(fmt.Sprintln(operation...), "\n", " "), got, got, want)
	}
}

// outcome returns the text of a result, or of the Error that it panicked with.
func outcome(operation func() Number) (text string) {
	defer func() {
		if r := recover(); r != nil {
			var reason Error
			if err, ok := r.(error); !ok || !errors.As(err, &reason) {
				panic(r)
			}
			text = reason.Error()
		}
	}()
	return operation().String()
}

func must(t *testing.T) func(apd.Condition, error) {
	return func(_ apd.Condition, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
}
