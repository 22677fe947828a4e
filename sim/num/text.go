package num

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
)

var (
	errSyntax = errors.New("not a number such as 15, -0.25 or 1.5e309")
	errBinary = errors.New("not the binary form of a number")
)

// Parse reads a decimal such as "15", "-.25" or "1.5e309", and rounds it to 34 digits. One too large to hold gives
// [ErrOverflow].
func Parse(text string) (Number, error) {
	text, sign := cutSign(text)
	var exp int64
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		power, powerSign := cutSign(text[at+1:])
		if power == "" || !allDigits(power) {
			return Number{}, errSyntax
		}
		for i := range len(power) {
			exp = min(exp*10+int64(power[i]-'0'), 2*maxExponent)
		}
		exp, _ = signed(uint64(exp), powerSign)
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if len(whole)+len(fraction) == 0 || !allDigits(whole) || !allDigits(fraction) {
		return Number{}, errSyntax
	}
	exp -= int64(len(fraction))
	var c u128
	for _, part := range [...]string{whole, fraction} {
		for i := range len(part) {
			if c.less(pow10[precision+2]) {
				c = c.mulLow(pow10[1]).add(u128{lo: uint64(part[i] - '0')})
				continue
			}
			// Further digits matter only in telling a half from more than a half.
			exp++
			if part[i] != '0' {
				c.lo |= 1
			}
		}
	}
	if c.isZero() {
		return Number{}, nil
	}
	// Round at exponent 0, where nothing overflows, so that too large a number is an error and not a panic.
	a := round(sign, u256{lo: c}, 0, halfEven)
	if a.order()+exp > maxExponent {
		return Number{}, ErrOverflow
	}
	return pack(sign, a.coefficient(), a.exp+exp).compact(), nil
}

func cutSign(text string) (string, uint64) {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return rest, signBit
	}
	return strings.TrimPrefix(text, "+"), 0
}

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// String returns every digit of a: plainly from 1e-7 to below 1e34, as in "0.25", and otherwise as in "1.5e309".
// Equal values have equal text, which [Parse] reads back exactly.
func (a Number) String() string {
	if a.IsZero() {
		return "0"
	}
	var buffer [64]byte
	return string(a.appendText(buffer[:0]))
}

func (a Number) appendText(out []byte) []byte {
	const zeros = "000000000000000000000000000000000"
	if a.IsZero() {
		return append(out, '0')
	}
	if a.sign() != 0 {
		out = append(out, '-')
	}
	a = a.trimmed()
	var buffer [40]byte
	high, low := u256{lo: a.coefficient()}.divide(pow10[18])
	digits := strconv.AppendUint(buffer[:0], high.lo, 10)
	// A leading 1, then cut out, pads the low part to 18 digits.
	digits = strconv.AppendUint(digits, low.lo+1e18, 10)
	digits = append(digits[:len(digits)-19], digits[len(digits)-18:]...)
	digits = bytes.TrimLeft(digits, "0")

	switch order := a.order(); {
	case order < -7 || order >= precision:
		out = append(out, digits[0])
		if len(digits) > 1 {
			out = append(append(out, '.'), digits[1:]...)
		}
		return strconv.AppendInt(append(out, 'e'), order, 10)
	case a.exp >= 0:
		return append(append(out, digits...), zeros[:a.exp]...)
	case order >= 0:
		return append(append(append(out, digits[:order+1]...), '.'), digits[order+1:]...)
	default:
		return append(append(append(out, "0."...), zeros[:-order-1]...), digits...)
	}
}

// MarshalText returns the text of [Number.String], so a Number is a string in JSON.
func (a Number) MarshalText() ([]byte, error) { return a.appendText(nil), nil }

// UnmarshalText reads text as [Parse] does.
func (a *Number) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*a = parsed
	}
	return err
}

// BinarySize is the length of a Number's binary form.
const BinarySize = 24

// AppendBinary appends BinarySize bytes, which are the same for equal values. It never fails.
func (a Number) AppendBinary(out []byte) ([]byte, error) {
	a = a.trimmed()
	out = binary.LittleEndian.AppendUint64(out, a.lo)
	out = binary.LittleEndian.AppendUint64(out, a.hi)
	return binary.LittleEndian.AppendUint64(out, uint64(a.exp)), nil
}

// UnmarshalBinary reads what [Number.AppendBinary] wrote.
func (a *Number) UnmarshalBinary(data []byte) error {
	if len(data) != BinarySize {
		return errBinary
	}
	read := Number{
		lo:  binary.LittleEndian.Uint64(data),
		hi:  binary.LittleEndian.Uint64(data[8:]),
		exp: int64(binary.LittleEndian.Uint64(data[16:])),
	}
	c := read.coefficient()
	if c.isZero() && (read.hi != 0 || read.exp != 0) || !c.less(pow10[precision]) || magnitude(read.order()) > maxExponent {
		return errBinary
	}
	*a = read.compact()
	return nil
}
