package num

const atanSteps = 16

// arctangents[k] is atan(k/16). Each is the one before plus a small angle, by the difference formula.
var arctangents = func() (table [atanSteps + 1]wide) {
	for k := range uint64(atanSteps) {
		table[k+1] = table[k].add(smallAtan(wideInt(atanSteps).divWord(atanSteps*atanSteps + k*(k+1))))
	}
	return table
}()

var (
	halfPi        = arctangents[atanSteps].scaled(1)
	inverseHalfPi = halfPi.inverse()
	fullTurn      = halfPi.scaled(2).number(trustedDigits)
)

func smallAtan(t wide) wide {
	sum, ratio := t, t.mul(t).negated()
	for n, power := uint64(3), t.mul(ratio); matters(power, sum); n, power = n+2, power.mul(ratio) {
		sum = sum.add(power.divWord(n))
	}
	return sum
}

// Sin returns the sine of a radians. From 1e34, where Numbers lie too far apart to tell an angle, a is first reduced
// by the Number nearest 2π.
func (a Number) Sin() Number { return a.sine(0) }

// Cos returns the cosine of a radians, and reduces a vast angle as [Number.Sin] does.
func (a Number) Cos() Number { return a.sine(1) }

// sine returns the sine of a plus that many quarter turns.
func (a Number) sine(quarters uint64) Number {
	if a.order() >= precision {
		a = a.remainder(fullTurn)
	}
	x := a.wide()
	whole := x.mul(inverseHalfPi).nearest()
	x = x.sub(halfPi.mul(newWide(whole, 0, x.neg)))
	if a.sign() != 0 {
		quarters -= whole.lo.lo
	} else {
		quarters += whole.lo.lo
	}
	term, n := x, uint64(1)
	if quarters&1 != 0 {
		term, n = wideOne, 0
	}
	sum, ratio := term, x.mul(x).negated()
	for ; matters(term, sum); n += 2 {
		term = term.mul(ratio).divWord((n + 1) * (n + 2))
		sum = sum.add(term)
	}
	if quarters&2 != 0 {
		sum = sum.negated()
	}
	return sum.number(trustedDigits)
}

// Atan2 returns the angle of the point (x, y) in radians, above -π and up to π. That of (0, 0) is 0.
func Atan2(y, x Number) Number {
	rise, run := y.Abs(), x.Abs()
	steep := rise.Cmp(run) > 0
	if steep {
		rise, run = run, rise
	}
	var angle wide
	if !rise.IsZero() {
		t := rise.wide().mul(run.wide().inverse())
		k := t.mul(wideInt(atanSteps)).nearest().lo.lo
		step := wideInt(int64(k)).divWord(atanSteps)
		angle = arctangents[k].add(smallAtan(t.sub(step).mul(wideOne.add(t.mul(step)).inverse())))
	}
	if steep {
		angle = halfPi.sub(angle)
	}
	if x.sign() != 0 {
		angle = halfPi.scaled(1).sub(angle)
	}
	angle.neg = y.sign() != 0
	return angle.number(trustedDigits)
}
