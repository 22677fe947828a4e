package num

import "testing"

func TestTheRootOfEveryPowerSettles(t *testing.T) {
	for base := int64(2); base < 3_000_000_000; base += 1 + base/40 {
		for power := int64(2); power <= 7; power++ {
			whole, exponent := FromInt(base), FromInt(power)
			raised := whole.Pow(exponent)
			if root := raised.Pow(one.Div(exponent)); root.Settled().Cmp(whole) != 0 {
				t.Fatalf("root %d of %s is %s, which settles at %s", power, raised, root, root.Settled())
			}
			if log := raised.Ln().Div(whole.Ln()); log.Settled().Cmp(exponent) != 0 {
				t.Fatalf("the logarithm of %s to base %d is %s, which settles at %s", raised, base, log, log.Settled())
			}
		}
	}
}
