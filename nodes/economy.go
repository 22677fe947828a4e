package nodes

import (
	"cmp"

	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// A bound is the least sign that a value may have, and how to say so.
type bound struct {
	sign   int
	broken reason.Kind
}

var (
	notNegative = bound{sign: 0, broken: negativeInput}
	aboveZero   = bound{sign: 1, broken: inputNotAboveZero}
)

// bounded is [check.Place.Steady] for a number that, if it is a constant, can be checked now.
func bounded(p place, key string, b bound) bytecode.Code {
	return within(p, key, p.Steady(key, bytecode.Number), b)
}

// startingAmount plans what a stock begins with. It is read once, so it may draw.
func startingAmount(p place, key string) bytecode.Code {
	return within(p, key, p.Code(key, bytecode.Number), notNegative)
}

// within reports an input's routine if it is a constant out of bounds.
func within(p place, key string, code bytecode.Code, b bound) bytecode.Code {
	if result := p.Plan.Planned(code).Result; result.Constant {
		if value := p.Plan.NumberOf(result); value.Sign() < b.sign {
			p.At(key).Problem(b.broken, key, value)
		}
	}
	return code
}

func targetsOf(p place) []bytecode.ThingID { return p.Things("target", bytecode.Targetable) }

func boostTargets(p place) { p.Boost(targetsOf(p)) }

// terms pairs each stock that one input names with the amount in another.
func terms(p place, stocksKey string, amount bytecode.Code, target bytecode.ThingID) []bytecode.Term {
	var terms []bytecode.Term
	for _, stock := range p.Stocks(stocksKey) {
		terms = append(terms, bytecode.Term{Stock: stock, Amount: amount, Target: target})
	}
	return terms
}

func cost(p place, key string) bytecode.Code {
	return bounded(p.Priced(), key, notNegative)
}

// definePrice plans the inputs that generators and upgrades share. In an
// upgrade's own price and requirement, target is the first of its targets.
func definePrice(p place, targets []bytecode.ThingID) {
	p = p.TargetingFirst(targets)
	defineListing(p)
	costs := terms(p, "currency", cost(p, "cost"), bytecode.None)
	growth, requires := priceGrowth(p), p.Steady("requires", bytecode.Bool)
	thing := p.Thing()
	thing.Costs, thing.Growth, thing.Requires, thing.Round = costs, growth, requires, bytecode.Rounding(p.Chosen("round"))
}

func defineOutputs(p place, stocksKey string) {
	rate := p.Respelt("rate", asShare).Steady("rate", bytecode.Number)
	if p.Thing().Outputs = terms(p, stocksKey, rate, bytecode.None); len(p.Thing().Outputs) == 0 {
		p.Thing().Yield = rate
	}
}

// addFactor puts the node's factor on its targets. It counts once for each level of the upgrade, if there is one.
func addFactor(p place, targets []bytecode.ThingID, upgrade bytecode.ThingID) {
	if len(targets) == 0 && upgrade == bytecode.None {
		return
	}
	p = p.Targeting(targets)
	stat := bytecode.Stat(p.Chosen("stat"))
	factor := bytecode.Factor{Upgrade: upgrade, Adds: p.Choice("stack") == "add", Label: cmp.Or(p.Text("name"), p.Text("label"), "Modifier")}
	if upgrade != bytecode.None {
		p.Thing().Targets = targets
	}
	if p = p.Respelt("factor", asStep(factor.Adds)); stat == bytecode.OutputStat {
		factor.Value = p.Steady("factor", bytecode.Number)
	} else {
		factor.Value = bounded(p, "factor", notNegative)
	}
	for _, id := range targets {
		target := &p.Program.Things[id]
		switch {
		case stat == bytecode.CostStat && !target.Kind.Is(bytecode.Buyable):
			p.At("stat").Problem(targetHasNoCost, p.NameOf(id), target.Kind)
		case stat != bytecode.CostStat && !target.Kind.Is(bytecode.Boostable):
			p.At("stat").Problem(targetHasOnlyCost, p.NameOf(id), target.Kind)
		case stat == bytecode.SpeedStat && !target.Kind.Is(bytecode.Producing):
			p.At("stat").Problem(targetHasNoSpeed, p.NameOf(id), target.Kind)
		default:
			target.Factors[stat] = append(target.Factors[stat], factor)
		}
	}
}

func defineExtra(p place) {
	targets := targetsOf(p)
	if len(targets) == 0 {
		return
	}
	p = p.Targeting(targets)
	var amount bytecode.Code
	var allowed bytecode.Use
	var list func(t *bytecode.Thing) *[]bytecode.Term
	switch p.Choice("kind") {
	case "cost":
		amount, allowed, list = cost(p, "amount"), bytecode.Buyable, func(t *bytecode.Thing) *[]bytecode.Term { return &t.Costs }
	case "input":
		amount, allowed, list = bounded(p, "amount", notNegative), bytecode.Producing, func(t *bytecode.Thing) *[]bytecode.Term { return &t.Inputs }
	default:
		amount, allowed, list = p.Steady("amount", bytecode.Number), bytecode.Producing, func(t *bytecode.Thing) *[]bytecode.Term { return &t.Outputs }
	}
	for _, id := range targets {
		if p.At("target").Admits(allowed, id) {
			own := list(&p.Program.Things[id])
			for _, term := range terms(p, "resource", amount, id) {
				term.Spills = p.Choice("kind") == "byproduct"
				*own = append(*own, term)
			}
		}
	}
}

var (
	negativeInput     = reason.Declare("negative_input", "{input} cannot be negative, but it is {value}")
	inputNotAboveZero = reason.Declare("input_not_above_zero", "{input} must be above zero, but it is {value}")
	targetHasNoCost   = reason.Declare("target_has_no_cost", "{name} is {kind} and has no cost")
	targetHasOnlyCost = reason.Declare("target_has_only_cost", "{name} is {kind}, so only its cost can be changed")
	targetHasNoSpeed  = reason.Declare("target_has_no_speed", "{name} is {kind} and has no speed; use output")
)
