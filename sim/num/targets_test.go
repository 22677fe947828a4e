package num

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"testing"
)

// Results are part of every stored hash and replay, so they may differ neither between targets nor between releases.
// make test-targets runs this on the other targets.
func TestSameBitsEverywhere(t *testing.T) {
	r, digest := seeded(), fnv.New64a()
	for range 1000 {
		a, b := anyNumber(r, 60), anyNumber(r, 4)
		for _, name := range slices.Sorted(maps.Keys(operations)) {
			result, err := Parse(outcome(func() Number { return operations[name](a, b) }))
			fmt.Fprintln(digest, result, err == nil)
		}
		note := func(result Fixed, ok bool) {
			if ok {
				fmt.Fprint(digest, int64(result), result)
			}
			fmt.Fprintln(digest, ok)
		}
		x, y := anyFixed(r), anyFixed(r)
		for _, op := range []func(x, y Fixed) (Fixed, bool){Fixed.Mul, Fixed.Div, Fixed.Mod, Fixed.Pow, Hypot} {
			note(op(x, y))
		}
		for _, op := range []func(Fixed) (Fixed, bool){Fixed.Sqrt, Fixed.Cbrt, Fixed.Ln, Fixed.Log10, Fixed.Log2, Fixed.Exp} {
			note(op(x))
		}
		note(b.Fixed())
		fmt.Fprintln(digest, int64(x.Sin()), int64(x.Cos()), int64(FixedAtan2(y, x)))
	}
	if got, want := digest.Sum64(), uint64(0xab7eb77f7223cb5f); got != want {
		t.Errorf("the results hash to %#x, want %#x", got, want)
	}
}
