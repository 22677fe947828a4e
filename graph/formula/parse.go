package formula

import (
	"strings"
	"unicode/utf8"

	"tickloom/graph/reason"
	"tickloom/sim/num"
)

// How tightly the operators bind, loosest first.
const (
	bindChoice = iota + 1
	bindOr
	bindAnd
	bindNot
	bindComparison
	bindSum
	bindProduct
	bindSign
	bindPower
)

var binding = map[string]int{
	"?": bindChoice, "or": bindOr, "||": bindOr, "and": bindAnd, "&&": bindAnd,
	"=": bindComparison, "!=": bindComparison, "<": bindComparison, "<=": bindComparison, ">": bindComparison, ">=": bindComparison,
	"+": bindSum, "-": bindSum, "*": bindProduct, "/": bindProduct, "%": bindProduct, "^": bindPower,
}

// Parse reads a formula, or reports its first mistake.
func Parse(src string) (*Expr, *Error) {
	if n := utf8.RuneCountInString(src); n > MaxLength {
		return nil, errorAt(0, len(src), tooLong, n)
	}
	p := parser{src: src, tokens: scan(src)}
	p.take("=") // as a spreadsheet starts one
	e, err := p.expression(bindChoice)
	if err == nil && p.peek(0).kind != tokenEnd {
		return nil, p.unexpectedAfterValue()
	}
	return e, err
}

type parser struct {
	src    string
	tokens []token
	at     int
	depth  int
}

// peek returns the token that many after the next one; -1 is the last one taken.
func (p *parser) peek(offset int) token {
	if i := p.at + offset; i >= 0 && i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{}
}

func (p *parser) take(symbol string) bool {
	if !p.peek(0).is(symbol) {
		return false
	}
	p.at++
	return true
}

// since returns an Expr that reaches from start to the last token taken.
func (p *parser) since(start int, kind Kind, text string, args ...*Expr) *Expr {
	return &Expr{Kind: kind, Start: start, End: p.peek(-1).end, Text: text, Args: args}
}

// nested reads an expression one level down.
func (p *parser) nested(loosest int) (*Expr, *Error) {
	if p.depth == MaxDepth {
		return nil, mistake(p.peek(-1), tooDeep)
	}
	p.depth++
	e, err := p.expression(loosest)
	p.depth--
	return e, err
}

// expression reads on until an operator that binds less tightly than loosest.
func (p *parser) expression(loosest int) (*Expr, *Error) {
	start := p.peek(0).start
	left, err := p.operand(loosest)
	for compared := false; err == nil; {
		op := p.peek(0)
		strength := binding[op.text]
		if op.kind != tokenSymbol || strength < loosest {
			return left, nil
		}
		if strength == bindComparison && compared {
			return nil, mistake(op, chainedComparison)
		}
		if percent := p.percentage(); percent != nil {
			return nil, percent
		}
		compared = strength == bindComparison
		p.at++
		if strength == bindChoice {
			return p.choice(start, left, op)
		}
		var right *Expr
		if strength == bindPower {
			right, err = p.nested(bindSign)
		} else {
			right, err = p.expression(strength + 1)
		}
		left = p.since(start, Operator, op.text, left, right)
	}
	return nil, err
}

// choice reads the rest of condition ? a : b.
func (p *parser) choice(start int, condition *Expr, mark token) (*Expr, *Error) {
	then, err := p.nested(bindChoice)
	if err != nil {
		return nil, err
	}
	if !p.take(":") {
		return nil, mistake(mark, noOtherChoice)
	}
	otherwise, err := p.nested(bindChoice)
	return p.since(start, Call, "if", condition, then, otherwise), err
}

// operand reads a value with its prefixes and suffixes.
func (p *parser) operand(loosest int) (*Expr, *Error) {
	start := p.peek(0).start
	switch {
	case p.take("+"):
		return p.nested(bindSign)
	case p.take("-"):
		arg, err := p.nested(bindSign)
		return p.since(start, Operator, "neg", arg), err
	case p.take("not"):
		arg, err := p.nested(max(loosest, bindNot))
		return p.since(start, Operator, "not", arg), err
	}
	e, err := p.value()
	for err == nil {
		switch open := p.peek(0); {
		case p.take("."):
			field := p.peek(0)
			if field.kind != tokenName || field.text == "" {
				return nil, mistake(open, noFieldName)
			}
			p.at++
			e = p.since(start, Field, field.text, e)
		case p.take("["):
			var seat *Expr
			seat, err = p.enclosed(open, "]")
			e = p.since(start, Index, "", e, seat)
		default:
			return e, nil
		}
	}
	return nil, err
}

func (p *parser) value() (*Expr, *Error) {
	t := p.peek(0)
	switch {
	case p.take("("):
		return p.enclosed(t, ")")
	case p.take("true"):
		return &Expr{Kind: Bool, Start: t.start, End: t.end, Text: t.text, Value: num.FromInt(1)}, nil
	case p.take("false"):
		return &Expr{Kind: Bool, Start: t.start, End: t.end, Text: t.text}, nil
	case t.kind == tokenQuantity:
		p.at++
		value, _ := quantity(t.text)
		return &Expr{Kind: Literal, Start: t.start, End: t.end, Text: t.text, Value: value}, nil
	case t.kind == tokenNumber:
		p.at++
		value, err := literal(t.text)
		if err != nil {
			return nil, &Error{t.start, t.end, reason.Of(err)}
		}
		return &Expr{Kind: Literal, Start: t.start, End: t.end, Text: t.text, Value: value}, nil
	case (t.is("and") || t.is("or")) && p.peek(1).is("("):
		p.at++
		return p.call(t)
	case isLibrary(p.src, p.tokens[p.at:]):
		// C# capitalises its functions, and rounds halves another way than JavaScript.
		if t.text = MathPrefix + p.peek(2).text; t.text == MathPrefix+"Round" {
			t.text += "even"
		}
		p.at += 3
		return p.call(t)
	case t.kind == tokenName && t.text != "":
		p.at++
		if isCall(p.src, t, p.peek(0)) {
			return p.call(t)
		}
		return p.since(t.start, Name, t.text), nil
	}
	return nil, p.missingValue()
}

// isCall reports whether a name stands for a function. One in square brackets never does.
func isCall(src string, name, next token) bool { return next.is("(") && src[name.start] != '[' }

// isLibrary reports whether tokens begin as Math.pow( does.
func isLibrary(src string, t []token) bool {
	return len(t) > 3 && t[0].kind == tokenName && src[t[0].start] != '[' && t[1].is(".") && t[2].kind == tokenName && isCall(src, t[2], t[3]) &&
		(strings.EqualFold(t[0].text, "math") || strings.EqualFold(t[0].text, "mathf"))
}

// enclosed reads the expression after an opening bracket, and the closing one.
func (p *parser) enclosed(open token, closing string) (*Expr, *Error) {
	e, err := p.nested(bindChoice)
	if err == nil && !p.take(closing) {
		return nil, p.unclosed(open, closing)
	}
	return e, err
}

func (p *parser) call(name token) (*Expr, *Error) {
	open := p.peek(0)
	p.at++
	var args []*Expr
	for !p.take(")") {
		if len(args) > 0 && (p.splitsThousands() || !p.take(",")) {
			return nil, p.unclosed(open, ")")
		}
		arg, err := p.nested(bindChoice)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	return p.since(name.start, Call, Fold(name.text), args...), nil
}
