package num

import (
	"maps"
	"slices"
	"testing"
)

func BenchmarkNumber(b *testing.B) {
	r := seeded()
	var small, full [256]Number
	for i := range small {
		small[i] = FromInt(1 + r.Int64N(1000))
		full[i] = FromInt(1 + r.Int64N(1e9)).Div(FromInt(999_983))
	}
	all := maps.Clone(operations)
	all["cmp"] = func(x, y Number) Number { return FromInt(int64(x.Cmp(y))) }
	all["sixtieth"] = func(x, _ Number) Number { return x.DivDown(FromInt(60)) }
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for i, values := range []*[256]Number{&small, &full} {
			b.Run([]string{"small", "full"}[i]+" "+name, func(b *testing.B) {
				op := all[name]
				for n := uint8(0); b.Loop(); n++ {
					op(values[n], values[n+1])
				}
			})
		}
	}
}

func BenchmarkFixed(b *testing.B) {
	r := seeded()
	var values [256]Fixed
	for i := range values {
		values[i] = 1 + Fixed(r.Int64N(int64(1000*One)))
	}
	for _, op := range []struct {
		name string
		run  func(x, y Fixed) (Fixed, bool)
	}{
		{"mul", Fixed.Mul}, {"div", Fixed.Div}, {"hypot", Hypot},
		{"sqrt", func(x, _ Fixed) (Fixed, bool) { return x.Sqrt() }},
		{"ln", func(x, _ Fixed) (Fixed, bool) { return x.Ln() }},
		{"sin", func(x, _ Fixed) (Fixed, bool) { return x.Sin(), true }},
		{"atan2", func(x, y Fixed) (Fixed, bool) { return FixedAtan2(x, y), true }},
	} {
		b.Run(op.name, func(b *testing.B) {
			for n := uint8(0); b.Loop(); n++ {
				op.run(values[n], values[n+1])
			}
		})
	}
}
