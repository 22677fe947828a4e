package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A Signal is a name that Signal, On Signal and On Action share.
type Signal struct {
	Index int32
	// Carries is the type that its listeners expect, or Invalid with none.
	Carries bytecode.Type
}

// Signal is the signal that this node names.
func (p Place) Signal() *Signal {
	name := formula.Fold(p.Text("name"))
	index := intern(p.c.signalIndex, &p.Program.Signals, name, name)
	if int(index) == len(p.c.signals) {
		p.c.signals = append(p.c.signals, &Signal{Index: index})
	}
	return p.c.signals[index]
}

// Record is the index of the record of this name.
func (b *Planner) Record(name string) int32 {
	return intern(b.records, &b.plan.Program.Records, formula.Fold(name), name)
}

// quotes are the pairs that mark text, as keyboards and word processors type them.
var quotes = [][2]string{{`"`, `"`}, {`'`, `'`}, {"“", "”"}, {"‘", "’"}}

// Reported plans the value of a Record or a Log: a formula, or text in quotes.
func (p Place) Reported(key string) plan.Value {
	for _, pair := range quotes {
		rest, opens := strings.CutPrefix(p.Text(key), pair[0])
		if text, closes := strings.CutSuffix(rest, pair[1]); opens && closes && !p.Wired(key) {
			return p.Plan.Constant(bytecode.Text, num.Fixed(p.Plan.Text(text)))
		}
	}
	before := len(p.c.problems)
	value := p.Input(key).Value
	if added := p.c.problems[before:]; len(added) == 1 && added[0].Node == p.m.node.ID && !strings.HasSuffix(added[0].Message, "?") && isProse(p.Text(key)) {
		why := reason.Reason{Code: added[0].Code, Args: added[0].Args, Message: added[0].Message}
		added[0] = added[0].Because(reason.Join(why, reason.Phrase(`; to write text, put it in "quotes"`)))
	}
	return value
}

// isProse reports whether a formula looks more like words than like arithmetic.
func isProse(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.ContainsAny(text, "+*/^<>=([")
}
