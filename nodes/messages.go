package nodes

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A signal is a name that Signal, On Signal and On Action share.
type signal struct {
	// carries is the type that its listeners expect, or Invalid with none.
	carries bytecode.Type
}

// signal is the index of the signal that this node names.
func (p place) signal() int32 {
	name := formula.Fold(p.text("name"))
	index, known := p.c.signalIndex[name]
	if !known {
		index = int32(len(p.c.signals))
		p.c.signalIndex[name], p.c.signals = index, append(p.c.signals, signal{})
		p.Program.Signals = append(p.Program.Signals, name)
	}
	return index
}

// expectSignal notes the type that an On Signal reads, if it reads one.
func (p place) expectSignal(index int32) {
	if p.feeds("value") == 0 {
		return
	}
	s, t := &p.c.signals[index], p.chosenType()
	if s.carries != bytecode.Invalid && s.carries != t {
		p.at("type").problem("another On Signal %q expects %s; one signal carries one type", p.text("name"), s.carries)
	}
	s.carries = t
}

// record is the index of the record of this name.
func (c *compiler) record(name string) int32 {
	index, known := c.recordIndex[formula.Fold(name)]
	if !known {
		index = int32(len(c.program.Records))
		c.recordIndex[formula.Fold(name)], c.program.Records = index, append(c.program.Records, name)
	}
	return index
}

// quotes are the pairs that mark text, as keyboards and word processors type them.
var quotes = [][2]string{{`"`, `"`}, {`'`, `'`}, {"“", "”"}, {"‘", "’"}}

// reported compiles the value of a Record or a Log: a formula, or text in quotes.
func (p place) reported(key string) bytecode.Operand {
	for _, pair := range quotes {
		rest, opens := strings.CutPrefix(p.text(key), pair[0])
		if text, closes := strings.CutSuffix(rest, pair[1]); opens && closes && len(p.m.from[key]) == 0 {
			return p.Constant(bytecode.Text, num.Fixed(p.Text(text)))
		}
	}
	before := len(p.c.problems)
	value := p.input(key).Operand
	if added := p.c.problems[before:]; len(added) == 1 && added[0].Node == p.m.node.ID && !strings.HasSuffix(added[0].Message, "?") && isProse(p.text(key)) {
		added[0].Message += `; to write text, put it in "quotes"`
	}
	return value
}

// isProse reports whether a formula looks more like words than like arithmetic.
func isProse(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.ContainsAny(text, "+*/^<>=([")
}

// expectation is what a failed Expect says.
func (p place) expectation() string {
	if message := p.text("message"); message != "" {
		return "expectation failed: " + message
	}
	if len(p.m.from["condition"]) == 0 {
		return "expectation failed: " + p.text("condition")
	}
	return "expectation failed"
}
