package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A bill is what is to be paid from each of some purses.
type bill struct {
	purses []*stock
	prices []num.Number
}

// bill is the next price. It lasts until that changes.
func (s *sale) bill() bill { return bill{s.purses, s.next()} }

// add adds another bill to one that has lists of its own.
func (b *bill) add(other bill) {
	for k, purse := range other.purses {
		if i := slices.Index(b.purses, purse); i >= 0 {
			b.prices[i] = b.prices[i].Add(other.prices[k])
		} else {
			b.purses, b.prices = append(b.purses, purse), append(b.prices, other.prices[k])
		}
	}
}

// wait is the seconds until it can be paid at some rates, from some amounts. The purse is the one that takes longest, if any is short.
func (b bill) wait(rate, amount func(*stock) num.Number) (seconds num.Number, slowest *stock, ever bool) {
	for i, purse := range b.purses {
		short := b.prices[i].Sub(amount(purse))
		if short.Sign() <= 0 {
			continue
		}
		income := rate(purse)
		if income.Sign() <= 0 {
			return ceiling, purse, false
		}
		if wait := short.Div(income); wait.Cmp(seconds) > 0 {
			seconds, slowest = wait, purse
		}
	}
	return seconds, slowest, true
}

// burden is the greatest part of a purse that it takes, unless one that it takes from is empty.
func (b bill) burden() (part num.Number, known bool) {
	for i, purse := range b.purses {
		if bank := purse.amount(); bank.Sign() > 0 {
			part = bytecode.Greater(part, b.prices[i].Div(bank))
		} else if !b.prices[i].IsZero() {
			return zero, false
		}
	}
	return part, true
}

// A purseSet has a bit for each of a sale's purses. The last stands for all past the 64th too.
type purseSet uint64

func purseBit(index int) purseSet { return 1 << min(index, 63) }

// lacks is the purses that do not hold their part of a list of prices.
func (s *sale) lacks(prices []num.Number) (short purseSet) {
	for i, purse := range s.purses {
		if !purse.reaches(sixtieths(prices[i])) {
			short |= purseBit(i)
		}
	}
	return short
}

// covers reports whether the purses hold a list of prices.
func (s *sale) covers(prices []num.Number) bool { return s.lacks(prices) == 0 }

// aboveCap reports whether the next price is more than a purse can hold, so that no saving would pay it.
func (s *sale) aboveCap() bool {
	for i, purse := range s.purses {
		if limit, capped := purse.fullest(); capped && s.next()[i].Cmp(amountOf(limit)) > 0 {
			return true
		}
	}
	return false
}

// outOfRoom is [sale.aboveCap], and true too while a purse is short of the price in a store that has no more room for it.
func (s *sale) outOfRoom() bool {
	for i, purse := range s.purses {
		if purse.store != nil && purse.store.jammed(purse) && !purse.reaches(sixtieths(s.next()[i])) {
			return true
		}
	}
	return s.aboveCap()
}

// wait is the seconds from some amounts until the next price can be paid at today's rates. Never is the greatest number.
func (s *sale) wait(amount func(*stock) num.Number) num.Number {
	seconds, _, _ := s.bill().wait((*stock).rate, amount)
	if !seconds.IsZero() && s.aboveCap() {
		return ceiling
	}
	return seconds
}

// shownWait is the wait from now, or nothing for never.
func (s *sale) shownWait() string {
	if seconds := s.wait((*stock).amount); seconds.Cmp(ceiling) < 0 && !s.outOfRoom() {
		return seconds.RoundPlaces(3).String()
	}
	return ""
}
