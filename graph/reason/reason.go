// Package reason owns how a problem or a refusal is said: as a sentence for a
// person, and as a stable code with named arguments for a program. Both come
// from one declaration, so they cannot drift apart:
//
//	var unknownType = reason.Declare("unknown_type", "unknown node type {type:q}{hint}")
//
//	return unknownType.With(n.Type, reason.Hint(near))
//
// A test reads the source. It holds each code to one declaration, and each call
// that names a declared [Kind] to as many values after it as its sentence takes.
package reason

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"
)

// A Code names a kind of problem or refusal. A released code keeps its meaning; its sentence may change.
type Code string

// Other is the code of an error that was not made from a declaration.
const Other Code = "other"

// A Reason says what is wrong. It is an error, and can be compared with ==.
type Reason struct {
	Code    Code
	Args    Args
	Message string
}

func (r Reason) Error() string { return r.Message }

// A Kind is a code with its sentence.
type Kind struct {
	Code     Code
	sentence string
}

// Declare pairs a code with its sentence, in which {name} stands for an argument
// and {name:.80q} for one printed with that verb of package fmt.
func Declare(code Code, sentence string) Kind { return Kind{code, sentence} }

// With fills the sentence in. The values come in the order in which it first
// names them. Each is a number, a text, a [Hint], a [Thing], or an error that is the cause.
func (k Kind) With(values ...any) Reason {
	var message strings.Builder
	given, args := map[string]any{}, map[string]any{}
	for rest := k.sentence; rest != ""; {
		var text, name, verb string
		text, name, verb, rest = cut(rest)
		if message.WriteString(text); name == "" {
			continue
		}
		value, repeated := given[name]
		if !repeated && len(given) < len(values) {
			value = values[len(given)]
			given[name] = value
		}
		from := utf8.RuneCountInString(message.String())
		fmt.Fprintf(&message, "%"+verb, value)
		if arg := argument(value, span{from, utf8.RuneCountInString(message.String())}); arg != nil && !repeated {
			args[name] = arg
		}
	}
	return Reason{k.Code, pack(args), message.String()}
}

// cut splits a sentence at its first argument. The name is empty if there is none.
func cut(sentence string) (text, name, verb, rest string) {
	for i := range len(sentence) - 1 {
		if next := sentence[i+1]; sentence[i] == '{' && 'a' <= next && next <= 'z' {
			inside, rest, _ := strings.Cut(sentence[i+1:], "}")
			name, verb, ok := strings.Cut(inside, ":")
			if !ok {
				verb = "v"
			}
			return sentence[:i], name, verb, rest
		}
	}
	return sentence, "", "", ""
}

// Phrase is a part of a sentence, with arguments but no code, to [Join] to a reason.
func Phrase(sentence string, values ...any) Reason { return Kind{sentence: sentence}.With(values...) }

// Join puts phrases before or after a reason. The whole has the first code among them, and all their arguments.
func Join(parts ...Reason) Reason {
	var whole Reason
	args := map[string]any{}
	for _, part := range parts {
		if whole.Code == "" {
			whole.Code = part.Code
		}
		maps.Copy(args, part.Args.shifted(utf8.RuneCountInString(whole.Message)))
		whole.Message += part.Message
	}
	whole.Args = pack(args)
	return whole
}

// Of gives the reason that an error is or wraps, with the error's whole text as its message.
func Of(err error) Reason {
	r, ok := errors.AsType[Reason](err)
	if !ok {
		return Reason{Code: Other, Message: err.Error()}
	}
	before, after, quoted := strings.Cut(err.Error(), r.Message)
	switch {
	case !quoted:
		return Reason{Code: r.Code, Message: err.Error()}
	case before == "" && after == "":
		return r
	}
	return Join(Reason{Message: before}, r, Reason{Message: after})
}
