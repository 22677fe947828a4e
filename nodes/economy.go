package nodes

import (
	"cmp"

	"tickloom/sim/bytecode"
)

// A bound is the least sign that a value may have, and how to say so.
type bound struct {
	sign int
	rule string
}

var (
	notNegative = bound{0, "cannot be negative"}
	aboveZero   = bound{1, "must be above zero"}
)

// bounded is [place.steady] for a number that, if it is a constant, can be checked now.
func (p place) bounded(key string, b bound) bytecode.Code {
	return p.within(key, p.steady(key, bytecode.Number), b)
}

// startingAmount compiles what a stock begins with. It is read once, so it may draw.
func (p place) startingAmount(key string) bytecode.Code {
	return p.within(key, p.code(key, bytecode.Number), notNegative)
}

// within reports an input's routine if it is a constant out of bounds.
func (p place) within(key string, code bytecode.Code, b bound) bytecode.Code {
	if result := p.Program.Routines[code].Result; result.Constant {
		if value := p.Program.Numbers[result.Reg]; value.Sign() < b.sign {
			p.at(key).problem("%s %s, but it is %s", key, b.rule, value)
		}
	}
	return code
}

// targeting puts the node's targets in scope, if it has any.
func (p place) targeting() place {
	if targets := p.things("target", factorTargets); len(targets) > 0 {
		p.scope.target = &local{things: targets, op: bytecode.Target}
	}
	return p
}

func (p place) targets() []bytecode.ThingID {
	if p.scope.target == nil {
		return nil
	}
	return p.scope.target.things
}

// stocks lists the stocks that an input names. An empty table or cell is no answer where one is required.
func (p place) stocks(key string) []bytecode.ThingID {
	before := p.c.mistakes
	list := p.things(key, stocks)
	if len(list) == 0 && p.c.mistakes == before && p.has(key) && findPort(p.m.inputs, key).Required {
		p.at(key).problem("this names nothing, and %s is needed", stocks.noun)
	}
	return list
}

// terms pairs each stock that one input names with the amount in another.
func (p place) terms(stocksKey string, amount bytecode.Code, target bytecode.ThingID) []bytecode.Term {
	var terms []bytecode.Term
	for _, stock := range p.stocks(stocksKey) {
		terms = append(terms, bytecode.Term{Stock: stock, Amount: amount, Target: target})
	}
	return terms
}

func (p place) cost(key string) bytecode.Code {
	p.scope.priced = true
	return p.bounded(key, notNegative)
}

// definePrice compiles the inputs that generators and upgrades share. In an
// upgrade's own price and requirement, target is the first of its targets.
func (p place) definePrice() {
	if targets := p.targets(); len(targets) > 0 {
		p.scope.target = &local{things: targets[:1]}
	}
	costs := p.terms("currency", p.cost("cost"), bytecode.None)
	growth, requires := p.bounded("growth", aboveZero), p.steady("requires", bytecode.Bool)
	thing := p.thing()
	thing.Costs, thing.Growth, thing.Requires, thing.Round = costs, growth, requires, bytecode.Rounding(p.chosen("round"))
}

func (p place) defineOutputs(stocksKey string) {
	p.thing().Outputs = p.terms(stocksKey, p.steady("rate", bytecode.Number), bytecode.None)
}

// addFactor puts the node's factor on its targets. It counts once for each level of the upgrade, if there is one.
func (p place) addFactor(upgrade bytecode.ThingID) {
	if p.scope.target == nil && upgrade == bytecode.None {
		return
	}
	stat := bytecode.Stat(p.chosen("stat"))
	factor := bytecode.Factor{Upgrade: upgrade, Label: cmp.Or(p.text("name"), p.text("label"), "Modifier")}
	if upgrade != bytecode.None {
		p.thing().Targets = p.targets()
	}
	if stat == bytecode.OutputStat {
		factor.Value = p.steady("factor", bytecode.Number)
	} else {
		factor.Value = p.bounded("factor", notNegative)
	}
	for _, id := range p.targets() {
		target := &p.Program.Things[id]
		hasCost := target.Kind == bytecode.Generator || target.Kind == bytecode.Upgrade
		switch {
		case stat == bytecode.CostStat && !hasCost:
			p.at("stat").problem("%s is %s and has no cost", p.c.nameOf(id), target.Kind)
		case stat != bytecode.CostStat && target.Kind == bytecode.Upgrade:
			p.at("stat").problem("%s is an upgrade, so only its cost can be changed", p.c.nameOf(id))
		case stat == bytecode.SpeedStat && target.Kind == bytecode.Formula:
			p.at("stat").problem("%s is a formula and has no speed; use output", p.c.nameOf(id))
		default:
			target.Factors[stat] = append(target.Factors[stat], factor)
		}
	}
}

func (p place) defineExtra() {
	if p.scope.target == nil {
		return
	}
	var amount bytecode.Code
	var allowed kinds
	var list func(t *bytecode.Thing) *[]bytecode.Term
	switch p.choice("kind") {
	case "cost":
		amount, allowed, list = p.cost("amount"), items, func(t *bytecode.Thing) *[]bytecode.Term { return &t.Costs }
	case "input":
		amount, allowed, list = p.bounded("amount", notNegative), producers, func(t *bytecode.Thing) *[]bytecode.Term { return &t.Inputs }
	default:
		amount, allowed, list = p.steady("amount", bytecode.Number), producers, func(t *bytecode.Thing) *[]bytecode.Term { return &t.Outputs }
	}
	for _, id := range p.targets() {
		if p.at("target").admits(allowed, id) {
			terms := list(&p.Program.Things[id])
			*terms = append(*terms, p.terms("resource", amount, id)...)
		}
	}
}
