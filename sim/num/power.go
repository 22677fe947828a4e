package num

// Pow returns a^b, where 0^0 is 1. It is worked out to 54 digits and then rounded, so it is exact whenever the result
// fits. A whole power costs a multiplication or two for each bit of b.
func (a Number) Pow(b Number) Number {
	n, whole := b.Int64()
	switch {
	case b.IsZero():
		return one
	case a.IsZero() && b.sign() != 0:
		panic(ErrDivisionByZero)
	case a.IsZero() || whole && n == 1:
		return a
	case whole && n == 2:
		return a.Mul(a)
	case whole && n > 0 && n <= 112 && uint(n)*a.coefficient().bitLen() <= 112:
		return a.exactPow(n)
	case whole:
		return a.wide().powInt(n).number(trustedPowerDigits)
	case a.sign() != 0 && !b.IsInt():
		panic(ErrNegativeBase)
	}
	result := a.Abs().ln().mul(b.wide()).exponential()
	result.neg = a.sign() != 0 && !b.Mod(FromInt(2)).IsZero()
	return result.number(trustedPowerDigits)
}

// exactPow returns a^n when its coefficient is known to fit.
func (a Number) exactPow(n int64) Number {
	result, square := pow10[0], a.coefficient()
	for rest := n; rest > 0; rest >>= 1 {
		if rest&1 != 0 {
			result = result.mulLow(square)
		}
		square = square.mulLow(square)
	}
	return pack(a.sign()&(uint64(n)<<63), result, a.exp*n)
}

// Pow returns a^b, where 0^0 is 1, if there is such a number and it is in range.
func (a Fixed) Pow(b Fixed) (Fixed, bool) {
	switch {
	case b == 0:
		return One, true
	case a == 0:
		return 0, b > 0
	case b == 2*One:
		return a.Mul(a)
	case b == b.Floor():
		return a.wide().powInt(int64(b >> fractionBits)).fixed()
	case a < 0:
		return 0, false
	}
	return a.wide().ln().mul(b.wide()).exponential().fixed()
}
