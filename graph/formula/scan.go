package formula

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd      tokenKind = iota
	tokenNumber             // digits, with whatever letters or per cent sign are stuck to them
	tokenQuantity           // a whole text such as 5 days
	tokenName               // text has no brackets
	tokenSymbol             // an operator, a keyword or punctuation, in its plain spelling
	tokenUnknown            // anything else
)

type token struct {
	kind       tokenKind
	start, end int
	text       string
}

func (t token) is(symbol string) bool { return t.kind == tokenSymbol && t.text == symbol }

// endsValue reports whether an operator, rather than a value, should follow.
func (t token) endsValue() bool {
	return t.kind == tokenNumber || t.kind == tokenName || t.is(")") || t.is("]") || t.is("true") || t.is("false")
}

// spellings gives the plain spelling of each symbol, including those that word processors and input methods put in.
var spellings = map[string]string{
	"+": "+", "-": "-", "*": "*", "/": "/", "%": "%", "^": "^", "(": "(", ")": ")", "[": "[", "]": "]", ",": ",", ".": ".",
	"=": "=", "==": "=", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">=",
	"<>": "!=", "===": "=", "!==": "!=", "**": "^", "&&": "&&", "||": "||", "?": "?", ":": ":",
	"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=",
	"＋": "+", "－": "-", "＊": "*", "／": "/", "（": "(", "）": ")", "，": ",",
}

// foreign gives advice on the symbols of other languages.
var foreign = map[string]string{
	"&": "write and in place of &", "|": "write or in place of |, or abs(x) for a magnitude", "!": "write (not x) in place of !x",
	"=>": "write >= in place of =>", "=<": "write <= in place of =<",
	"//": "write floor(a / b) in place of a // b",
	";":  "separate arguments with commas, as in min(a, b)", "²": "write ^2 in place of ²", "³": "write ^3 in place of ³",
	"√": "write sqrt(x) in place of √x", "{": "group with round brackets: (a + b)",
	`"`: quoteAdvice, "'": quoteAdvice, "“": quoteAdvice, "‘": quoteAdvice,
}

const quoteAdvice = "a formula holds no quoted text; put a name with spaces in square brackets, as in [Wizard tower]"

func isKeyword(word string) bool {
	switch strings.ToLower(word) {
	case "and", "or", "not", "true", "false":
		return true
	}
	return false
}

func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func startsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// continuesName takes marks and joiners too, without which many scripts cannot spell a word.
func continuesName(r rune) bool {
	return startsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '\u200c' || r == '\u200d'
}

// isBlank takes the invisible characters that come along with pasted text as space.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\u200e' || r == '\u200f'
}

// span returns the length of the start of text that is made of matching runes.
func span(text string, matches func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, matches))
}

// scan splits any text into tokens, the last of them tokenEnd. It never fails, so a broken formula can be renamed too.
func scan(src string) []token {
	tokens := scanQuantity(src)
	if tokens != nil {
		return tokens
	}
	for previous := (token{}); ; {
		start := previous.end + span(src[previous.end:], isBlank)
		if start == len(src) {
			return append(tokens, token{kind: tokenEnd, start: start, end: start})
		}
		kind, size, text := scanToken(src[start:], previous)
		previous = token{kind, start, start + size, text}
		tokens = append(tokens, previous)
	}
}

func scanToken(rest string, previous token) (kind tokenKind, size int, text string) {
	first, width := utf8.DecodeRuneInString(rest)
	second, secondWidth := utf8.DecodeRuneInString(rest[width:])
	switch {
	case isDigit(first) || first == '.' && isDigit(second) && !previous.endsValue():
		size = numeralLength(rest)
		size += span(rest[size:], func(r rune) bool { return continuesName(r) || r == '.' })
		if after, percent := strings.CutPrefix(rest[size:], "%"); percent && !startsDivisor(after) {
			size++
		}
		return tokenNumber, size, rest[:size]
	case startsName(first):
		word := rest[:span(rest, continuesName)]
		if isKeyword(word) && !previous.is(".") {
			return tokenSymbol, len(word), strings.ToLower(word)
		}
		return tokenName, len(word), word
	case first == '[' && !previous.endsValue():
		if end := strings.IndexAny(rest[1:], "[]") + 1; rest[end] == ']' {
			return tokenName, end + 1, strings.TrimFunc(rest[1:end], isBlank)
		}
	}
	for _, symbol := range [...]string{rest[:min(3, len(rest))], rest[:width+secondWidth], rest[:width]} {
		if plain, ok := spellings[symbol]; ok {
			return tokenSymbol, len(symbol), plain
		}
		if _, ok := foreign[symbol]; ok {
			return tokenUnknown, len(symbol), symbol
		}
	}
	return tokenUnknown, width, rest[:width]
}

// startsDivisor reports whether a number, a name or an opening bracket comes next, which makes the % before it a remainder.
func startsDivisor(rest string) bool {
	rest = strings.TrimLeftFunc(rest, isBlank)
	first, width := utf8.DecodeRuneInString(rest)
	if word := rest[:span(rest, continuesName)]; startsName(first) {
		return !strings.EqualFold(word, "and") && !strings.EqualFold(word, "or")
	}
	return isDigit(first) || first == '.' && span(rest[width:], isDigit) > 0 || strings.ContainsRune("([（", first)
}
