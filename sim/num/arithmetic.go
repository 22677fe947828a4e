package num

import "math/bits"

// Add returns a + b.
func (a Number) Add(b Number) Number {
	if a.exp == b.exp && a.hi == b.hi && a.hi<<1 == 0 {
		if sum, carry := bits.Add64(a.lo, b.lo, 0); carry == 0 && isOrdinary(a.exp) {
			return Number{hi: a.hi, lo: sum, exp: a.exp}
		}
	}
	return a.addAligned(b)
}

// Sub returns a - b.
func (a Number) Sub(b Number) Number { return a.Add(b.Neg()) }

func (a Number) addAligned(b Number) Number {
	if a.exp < b.exp {
		a, b = b, a
	}
	if a.IsZero() {
		return b
	}
	if b.IsZero() {
		return a
	}
	x, y, gap := a.coefficient(), b.coefficient(), a.exp-b.exp
	if gap >= precision || !x.less(pow10[precision-gap]) {
		return a.addWide(b)
	}
	x = x.mulLow(pow10[gap])
	sign := a.sign()
	switch {
	case sign == b.sign():
		if x = x.add(y); x.hi >= hiOf1e34 {
			return round(sign, u256{lo: x}, b.exp, halfEven)
		}
	case x.less(y):
		x, sign = y.sub(x), b.sign()
	default:
		x = x.sub(y)
	}
	return pack(sign, x, b.exp)
}

// addWide adds b to an a that has more than 34 digits at b's exponent, and so is the greater in magnitude.
func (a Number) addWide(b Number) Number {
	x, gap := a.coefficient(), a.exp-b.exp
	if gap > maxDrop {
		room := precision - x.digits()
		if gap -= int64(room); gap > maxDrop {
			return a
		}
		x = x.mulLow(pow10[room])
	}
	sum, y := x.mul(pow10[gap]), u256{lo: b.coefficient()}
	if a.sign() == b.sign() {
		sum = sum.add(y)
	} else {
		sum = sum.sub(y)
	}
	return round(a.sign(), sum, b.exp, halfEven)
}

// Mul returns a * b.
func (a Number) Mul(b Number) Number { return a.mul(b, halfEven) }

// MulUp returns a * b, rounded away from zero.
func (a Number) MulUp(b Number) Number { return a.mul(b, awayFromZero) }

func (a Number) mul(b Number, mode rounding) Number {
	sign, exp := (a.hi^b.hi)&signBit, a.exp+b.exp
	if (a.hi|b.hi)<<1 == 0 {
		if hi, lo := bits.Mul64(a.lo, b.lo); hi < hiOf1e34 && hi|lo != 0 && isOrdinary(exp) {
			return Number{hi: hi | sign, lo: lo, exp: exp}
		}
	}
	return round(sign, a.coefficient().mul(b.coefficient()), exp, mode)
}

// Div returns a / b.
func (a Number) Div(b Number) Number { return a.div(b, halfEven) }

// DivDown returns a / b, rounded toward zero.
func (a Number) DivDown(b Number) Number { return a.div(b, towardZero) }

func (a Number) div(b Number, mode rounding) Number {
	if b.IsZero() {
		panic(ErrDivisionByZero)
	}
	x, y := a.coefficient(), b.coefficient()
	sign, exp := (a.hi^b.hi)&signBit, a.exp-b.exp
	if x.hi|y.hi == 0 && x.lo%y.lo == 0 {
		return pack(sign, u128{lo: x.lo / y.lo}, exp)
	}
	// Scale x so that the quotient has exactly 34 digits.
	xRoom, yDigits := precision-x.digits(), y.digits()
	x = x.mulLow(pow10[xRoom])
	scale := yDigits
	if !x.less(y.mulLow(pow10[precision-yDigits])) {
		scale--
	}
	q, r := x.mul(pow10[scale]).divide(y)
	quotient := pack(sign, mode.apply(q, r, y), exp-int64(xRoom+scale))
	if r.isZero() {
		return quotient.compact()
	}
	return quotient
}

// Mod returns what is left of a after taking out a whole number of b. It has the sign of b.
func (a Number) Mod(b Number) Number {
	if b.IsZero() {
		panic(ErrDivisionByZero)
	}
	if a.hi|b.hi == 0 && a.exp|b.exp == 0 {
		return Number{lo: a.lo % b.lo}
	}
	r := a.remainder(b)
	if !r.IsZero() && a.sign() != b.sign() {
		return r.Add(b)
	}
	return r
}

// remainder returns the exact remainder of a / b, with the sign of a.
func (a Number) remainder(b Number) Number {
	if a.Abs().Cmp(b.Abs()) < 0 {
		return a
	}
	modulus := b.coefficient()
	if a.exp < b.exp {
		modulus = modulus.mulLow(pow10[b.exp-a.exp])
	}
	_, r := u256{lo: a.coefficient()}.divide(modulus)
	// Multiply by 10^gap by squaring, so that a vast gap costs only its bits.
	_, power := u256{lo: pow10[1]}.divide(modulus)
	for gap := a.exp - b.exp; gap > 0; gap >>= 1 {
		if gap&1 != 0 {
			_, r = r.mul(power).divide(modulus)
		}
		_, power = power.mul(power).divide(modulus)
	}
	return pack(a.sign(), r, min(a.exp, b.exp))
}
