package main

import (
	"fmt"
	"math/big"
	"reflect"
	"regexp"

	"github.com/alecthomas/kong"

	"tickloom/graph/formula"
)

// countable is a formula's number without its units of time, since 2h is not 7,200 of anything here.
var countable = regexp.MustCompile(`^-?[\d.]+([eE]\+?\d{1,3})?[kKMBT]?$`)

// wholeNumbers makes every flag that counts take 1e6 and 1.5M, as formulas do, and read 010 as ten.
func wholeNumbers() kong.Option {
	return kong.OptionFunc(func(k *kong.Kong) error {
		for _, zero := range []any{0, int64(0), uint64(0)} {
			if err := kong.TypeMapper(reflect.TypeOf(zero), kong.MapperFunc(decodeWhole)).Apply(k); err != nil {
				return err
			}
		}
		return nil
	})
}

func decodeWhole(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("number", &text); err != nil {
		return err
	}
	value := new(big.Rat)
	n, err := formula.ParseNumber(text)
	isNumber := err == nil && countable.MatchString(text)
	if isNumber {
		_, isNumber = value.SetString(n.String())
	}
	switch whole := value.Num(); {
	case !isNumber || !value.IsInt():
		return fmt.Errorf("%.40q is not a whole number such as 9000, 1e6 or 1.5M", text)
	case target.CanUint() && whole.IsUint64():
		target.SetUint(whole.Uint64())
	case target.CanInt() && whole.IsInt64() && !target.OverflowInt(whole.Int64()):
		target.SetInt(whole.Int64())
	case whole.Sign() < 0:
		return fmt.Errorf("%.40s cannot be negative", text)
	default:
		return fmt.Errorf("%.40s is too large", text)
	}
	return nil
}
