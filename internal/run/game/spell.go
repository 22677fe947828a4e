package game

import (
	"errors"
	"strconv"
	"strings"

	"tickloom/internal/spell"
	"tickloom/sim/num"
)

// A Notation is a way to write 12345678. The numbers are those of tickloom.h.
type Notation int32

// The notations. But for the first, they are those of static/js/run/format.js, and a test holds the two together.
const (
	Exact       Notation = iota
	Short                // 12.3M
	Scientific           // 1.23e7
	Engineering          // 12.3e6
)

type rounding uint8

const (
	// down is toward zero, so that an amount never reads as a price that it cannot pay.
	down rounding = iota
	nearest
	up
)

// A Reading is one value, with what decides how it is shortened.
type Reading struct {
	// Exact has every digit.
	Exact    string
	rounding rounding
	// bank is what there is of a price's currency.
	bank string
}

// Spell writes the value for people. A price reads as more than the bank exactly when it is more.
func (r Reading) Spell(notation Notation) (string, error) {
	if notation < Exact || notation > Engineering {
		return "", &Error{Invalid, errors.New("the notation must be exact, short, scientific or engineering")}
	}
	value, err := num.Parse(r.Exact)
	if notation == Exact || err != nil {
		return r.Exact, nil // what is no number stays as it is
	}
	if bank, err := num.Parse(r.bank); err == nil && value.Cmp(bank) <= 0 {
		if low := shorten(value, notation, down); low == shorten(bank, notation, down) {
			return low, nil
		}
	}
	return shorten(value, notation, r.rounding), nil
}

// shorten keeps three digits, and below a thousand at least two after the point.
func shorten(value num.Number, notation Notation, how rounding) string {
	if value.Sign() < 0 {
		return "-" + shorten(value.Neg(), notation, how)
	}
	if value.IsZero() {
		return "0"
	}
	all, order := spell.Digits(value)
	if order >= -3 && order < 3 {
		if digits, order := round(all, order, int(max(3, order+3)), how); order < 3 {
			plain, _ := num.Parse(digits + "e" + strconv.FormatInt(order+1-int64(len(digits)), 10)) // which is a number
			return plain.String()
		}
	}
	digits, order := round(all, order, 3, how)
	suffix, shift := "", int64(0)
	if notation == Short && order > 0 && order/3 < int64(len(spell.Suffixes)) {
		suffix = spell.Suffixes[order/3]
	}
	if suffix != "" || notation == Engineering {
		shift = (order%3 + 3) % 3
	}
	if suffix == "" {
		suffix = "e" + strconv.FormatInt(order-shift, 10)
	}
	return strings.TrimSuffix(digits[:shift+1]+"."+digits[shift+1:], ".") + suffix
}

// round keeps exactly so many digits. The carry of 999 moves the order.
func round(digits string, order int64, count int, how rounding) (string, int64) {
	kept, _ := strconv.Atoi((digits + "00000")[:count]) // which are digits
	if len(digits) > count && (how == up || how == nearest && digits[count] >= '5') {
		kept++
	}
	spelt := strconv.Itoa(kept)
	return spelt[:count], order + int64(len(spelt)-count)
}
