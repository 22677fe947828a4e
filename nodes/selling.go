package nodes

import (
	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

var refund = number("refund", "", "The share of its price that selling one pays, from 0 to 1. Without it, none can be sold.").advanced().later()

func sellingNodes() []declaration {
	return []declaration{{
		ID: "gameplay.sell", Title: "Sell", Keywords: "refund demolish",
		Help: "Sells all of a count, or nothing. Each pays its refund, and the price falls back.",
		Inputs: ports(flowIn, things("item", "A generator that has a refund.").single().required(),
			number("count", "1", "How many, or max.").reading("max")),
		Outputs: ports(flowOut, pin("sold", graph.Number, "How many were sold."), flow("failed", "Runs when nothing was sold.")),
		Does:    bytecode.Sell,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Sell, p.OneRef("item", bytecode.Sellable).ID, buyCount(p.Place))
			forkOnResult(p, "sold")
		},
	}}
}

// forkOnResult follows an operation whose result is a number, and zero if it failed.
func forkOnResult(p acting, output string) {
	p.Give(output)
	p.Fork(p.Plan.Convert(p.Plan.Get(bytecode.Take, bytecode.Number), bytecode.Bool), "next", "failed")
}

func isShare(n num.Number) bool { return n.Sign() >= 0 && n.Cmp(num.FromInt(1)) <= 0 }

// defineRefund plans a generator's refund. In a project that sells nothing, a column of
// that name may hold anything, so there a cell counts only if it is plainly a share.
func defineRefund(p place) {
	if p.FromCell("refund") && !p.ProjectDoes(bytecode.Sell) {
		if share, err := formula.ParseNumber(p.Text("refund")); err != nil || !isShare(share) {
			p = p.WithoutCell("refund")
		}
	}
	code := p.Steady("refund", bytecode.Number)
	if result := p.Plan.Planned(code).Result; result.Constant && !isShare(p.Plan.NumberOf(result)) {
		p.At("refund").Problem(refundNotShare, p.Plan.NumberOf(result))
	}
	p.Thing().Refund = code
}

var refundNotShare = reason.Declare("refund_not_share", "refund must be from 0 to 1, but it is {value}; above 1, buying and selling would pay without end")
