package sim

import (
	"fmt"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/num"
)

// count reads how many the command is for.
func (c Command) count() (count num.Number, most bool, err error) {
	if most = strings.EqualFold(string(c.Count), "max"); most || c.Count == "" {
		return num.FromInt(1), most, nil
	}
	if count, err = formula.ParseNumber(string(c.Count)); err != nil || count.Sign() <= 0 || !count.IsInt() {
		return count, false, fmt.Errorf(`%w: count must be a whole number above zero, or "max"`, ErrBadCommand)
	}
	return count, false, nil
}

func prepareSell(s *Session, c Command) (func(), error) {
	return s.prepareDeed(c, economy.CheckSale, c.Item, "generator", bytecode.Generator)
}

func prepareBuy(s *Session, c Command) (func(), error) {
	return s.prepareDeed(c, economy.CheckPurchase, c.Item, "generator or upgrade", bytecode.Generator, bytecode.Upgrade)
}

func prepareCraft(s *Session, c Command) (func(), error) {
	return s.prepareDeed(c, economy.CheckCraft, c.Recipe, "recipe", bytecode.Recipe)
}

func prepareDraw(s *Session, c Command) (func(), error) {
	forSale := func(t *economy.Thing, count num.Number, most bool) (economy.Deed, error) {
		if len(t.Costs) == 0 {
			return nil, fmt.Errorf("%s has no price, so only a flow can draw from it", t.Name)
		}
		return economy.CheckDraw(t, count, most)
	}
	return s.prepareDeed(c, forSale, c.Loot, "loot", bytecode.Loot)
}

// prepareDeed prepares a command that does something a count of times to a named thing.
func (s *Session) prepareDeed(c Command, check economy.Checker, name, noun string, kinds ...bytecode.Kind) (func(), error) {
	t, err := s.named(c.Seat, name, noun, kinds...)
	if err != nil {
		return nil, err
	}
	count, most, err := c.count()
	if err != nil {
		return nil, err
	}
	do, err := check(t, count, most)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return func() { do() }, nil
}
