package num

// Exponentials and logarithms work alike. Multiplying by 1 - 2^-i is a shift and a subtraction, and its logarithm is
// in a table; such factors take the argument to within 2^-logSteps of its goal, and a short series does the rest.
const (
	logSteps = 40
	logPoint = 254 // the fraction bits of the integers used on the way
)

var (
	ln2         = log1p(wideOne.scaled(-1).negated()).negated()
	inverseLn2  = ln2.inverse()
	inverseLn10 = ln2.mul(wideInt(3)).add(log1p(wideOne.scaled(-2))).inverse()
	logOne      = wideOne.scaled(logPoint).truncated()
)

// stepLogs[i] is -ln(1 - 2^-i).
var stepLogs = func() (table [logSteps + 1]u256) {
	for i := 1; i <= logSteps; i++ {
		table[i] = log1p(wideOne.scaled(int64(-i)).negated()).scaled(logPoint).truncated()
	}
	return table
}()

// matters reports whether a term of a series can still change its sum.
func matters(term, sum wide) bool { return !term.isZero() && term.exp > sum.exp-256 }

// log1p returns ln(1 + u), for a small u.
func log1p(u wide) wide {
	sum, minusU := u, u.negated()
	for n, power := uint64(2), u.mul(minusU); matters(power, sum); n, power = n+1, power.mul(minusU) {
		sum = sum.add(power.divWord(n))
	}
	return sum
}

// ln returns the logarithm of |x|, which is not 0. Its error is absolute, so it is coarse near 1.
func (x wide) ln() wide {
	m, taken := x.m.shr(255-logPoint), u256{}
	for i := uint(2); i <= logSteps; i++ {
		for next := m.sub(m.shr(i)); !next.less(logOne); next = m.sub(m.shr(i)) {
			m, taken = next, taken.add(stepLogs[i])
		}
	}
	rest := log1p(newWide(m.sub(logOne), -logPoint, false))
	return rest.add(newWide(taken, -logPoint, false)).add(ln2.mul(wideInt(x.exp - 1)))
}

// exponential returns e^x, or something else beyond wideLimit when e^x is.
func (x wide) exponential() wide {
	if x.isZero() {
		return wideOne
	}
	twos := int64(2 * wideLimit)
	if x.exp <= 56 {
		twos = int64(x.mul(inverseLn2).truncated().lo.lo)
	}
	if x.neg {
		twos = -twos
	}
	if magnitude(twos) > wideLimit {
		return wideOne.scaled(twos)
	}
	// e^x is 2^twos * e^-r. Two more twos keep r positive, whichever way the quotient was cut.
	twos += 2
	r, m := ln2.mul(wideInt(twos)).sub(x).scaled(logPoint).truncated(), logOne
	for i := uint(1); i <= logSteps; i++ {
		for !r.less(stepLogs[i]) {
			r, m = r.sub(stepLogs[i]), m.sub(m.shr(i))
		}
	}
	sum, rest := wideOne, newWide(r, -logPoint, true)
	for n, term := uint64(2), rest; matters(term, sum); n, term = n+1, term.mul(rest).divWord(n) {
		sum = sum.add(term)
	}
	return sum.mul(newWide(m, twos-logPoint, false))
}

func (a Number) ln() wide {
	if a.Sign() <= 0 {
		panic(ErrLogarithm)
	}
	// Near 1 the difference is exact in decimal, and keeps every digit of a tiny logarithm.
	if u := a.Sub(one); u.IsZero() || u.order() < -6 {
		return log1p(u.wide())
	}
	return a.wide().ln()
}

// Ln returns the natural logarithm of a.
func (a Number) Ln() Number { return a.ln().number(trustedDigits) }

// Log10 returns the logarithm of a to base 10.
func (a Number) Log10() Number { return a.ln().mul(inverseLn10).number(trustedDigits) }

// Log2 returns the logarithm of a to base 2.
func (a Number) Log2() Number { return a.ln().mul(inverseLn2).number(trustedDigits) }

// Exp returns e^a.
func (a Number) Exp() Number { return a.wide().exponential().number(trustedDigits) }

// Ln returns the natural logarithm of a, if a is positive.
func (a Fixed) Ln() (Fixed, bool) { return a.logarithm(wideOne) }

// Log10 returns the logarithm of a to base 10, if a is positive.
func (a Fixed) Log10() (Fixed, bool) { return a.logarithm(inverseLn10) }

// Log2 returns the logarithm of a to base 2, if a is positive.
func (a Fixed) Log2() (Fixed, bool) { return a.logarithm(inverseLn2) }

func (a Fixed) logarithm(scale wide) (Fixed, bool) {
	if a <= 0 {
		return 0, false
	}
	return a.wide().ln().mul(scale).fixed()
}

// Exp returns e^a, if it is in range.
func (a Fixed) Exp() (Fixed, bool) { return a.wide().exponential().fixed() }
