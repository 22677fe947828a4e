package formula

import (
	"strings"
	"unicode"

	"tickloom/graph/reason"
	"tickloom/sim/num"
)

func mistake(t token, kind reason.Kind, values ...any) *Error {
	return errorAt(t.start, t.end, kind, values...)
}

func (p *parser) typed(t token) string { return p.src[t.start:t.end] }

// missingValue explains the next token, which stands where a value should.
func (p *parser) missingValue() *Error {
	t, before := p.peek(0), p.peek(-1)
	switch {
	case t.kind == tokenUnknown:
		return unknown(t)
	case t.kind == tokenName:
		return mistake(t, emptyBrackets)
	case t.is("["):
		return mistake(t, neverClosed, "[", "]")
	case t.kind == tokenEnd && p.at == 0:
		return mistake(t, isEmpty)
	case t.kind == tokenEnd:
		return mistake(before, noValueAfter, p.typed(before))
	}
	return mistake(t, noValueBefore, p.typed(t))
}

func unknown(t token) *Error {
	if advice, ok := foreign[t.text]; ok {
		return mistake(t, foreignSymbol, advice)
	}
	switch r := []rune(t.text)[0]; {
	case unicode.IsDigit(r):
		return mistake(t, foreignDigits)
	case unicode.Is(unicode.Sc, r):
		return mistake(t, currencySign, string(r))
	case !unicode.IsGraphic(r):
		return mistake(t, invisibleCharacter, r)
	}
	return mistake(t, unknownSymbol, t.text)
}

// unclosed explains the next token, which stands where a closing bracket should.
func (p *parser) unclosed(open token, closing string) *Error {
	if t := p.peek(0); t.kind == tokenEnd || t.is(")") || t.is("]") {
		return mistake(open, neverClosed, open.text, closing)
	}
	return p.unexpectedAfterValue()
}

// unexpectedAfterValue explains the next token, which follows a whole value and is no operator.
func (p *parser) unexpectedAfterValue() *Error {
	before, t := p.peek(-1), p.peek(0)
	_, isSuffix := suffixes[t.text]
	switch {
	case p.separatesDigits():
		return p.separatorMistake()
	case t.kind == tokenUnknown:
		return unknown(t)
	case t.is(")") || t.is("]"):
		return mistake(t, closesNothing, t.text)
	case t.is(","):
		return mistake(t, strayComma)
	case before.kind == tokenNumber && t.kind == tokenNumber && len(t.text) == 3:
		return errorAt(before.start, t.end, spacedNumber, before.text, t.text)
	case before.kind == tokenNumber && t.is(":") && p.peek(1).kind == tokenNumber && len(p.peek(1).text) == 2:
		return errorAt(before.start, p.peek(1).end, clockTime, before.text, p.peek(1).text)
	case before.kind == tokenNumber && t.kind == tokenName && isSuffix:
		return errorAt(before.start, t.end, spacedSuffix, before.text, t.text)
	case before.kind == tokenName && (t.kind == tokenName || t.kind == tokenNumber):
		return p.spacedName()
	}
	return mistake(t, noOperator, p.typed(t))
}

func (p *parser) spacedName() *Error {
	start, end := p.peek(-1).start, 0
	for i := 0; p.peek(i).kind == tokenName || p.peek(i).kind == tokenNumber; i++ {
		end = p.peek(i).end
	}
	name := strings.NewReplacer("[", "", "]", "").Replace(p.src[start:end])
	if p.peek(-2).is("[") {
		name = "[" + name + "]" // the brackets that it stands in are an index's
	}
	return errorAt(start, end, nameWithSpaces, name)
}

// separatesDigits reports whether the next token is a comma or an apostrophe with digits hard against both sides.
func (p *parser) separatesDigits() bool {
	before, t, after := p.peek(-1), p.peek(0), p.peek(1)
	return (t.is(",") || t.text == "'") && before.kind == tokenNumber && after.kind == tokenNumber &&
		before.end == t.start && t.end == after.start
}

// splitsThousands reports whether a comma among arguments is surely inside a number, as in min(x, 1,000).
func (p *parser) splitsThousands() bool {
	after := p.peek(1).text
	return p.separatesDigits() && span(after, isDigit) == 3 && after[0] == '0'
}

func (p *parser) separatorMistake() *Error {
	first := p.peek(-1)
	groups, thousands := []string{first.text}, first.text != "0"
	for ; p.separatesDigits(); p.at += 2 {
		groups = append(groups, p.peek(1).text)
		thousands = thousands && span(p.peek(1).text, isDigit) == 3
	}
	number := token{start: first.start, end: p.peek(-1).end}
	switch {
	case strings.Contains(first.text, ".") || !thousands && len(groups) > 2:
		return mistake(number, mixedSeparators)
	case thousands:
		return mistake(number, thousandsSeparator, strings.Join(groups, ""))
	}
	return mistake(number, decimalComma, strings.Join(groups, "."))
}

// percentage explains the next token if it is a % that was meant as per cent, but cannot be read so.
func (p *parser) percentage() *Error {
	before, t, after := p.peek(-1), p.peek(0), p.peek(1)
	if !t.is("%") || before.kind != tokenNumber {
		return nil
	}
	startsValue := after.kind == tokenNumber || after.kind == tokenName || after.is("(") || after.is("-") ||
		after.is("true") || after.is("false")
	spacedAsUnit := before.end == t.start && t.end < after.start && after.text == "of"
	if startsValue && !spacedAsUnit {
		return nil
	}
	value, _ := literal(before.text)
	return errorAt(before.start, t.end, perCent, before.text, value.Div(num.FromInt(100)))
}
