package reason

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// maxText is the most characters of a text that an argument carries. No name or id is longer.
const maxText = 200

// Args are a reason's arguments by name. They are kept as their JSON, which lets == compare them.
type Args struct{ json string }

func pack(args map[string]any) Args {
	if len(args) == 0 {
		return Args{}
	}
	text, _ := json.Marshal(args) // argument lets through only what JSON can hold.
	return Args{string(text)}
}

// Map gives the arguments as they read in JSON, with each number as a [json.Number].
func (a Args) Map() (args map[string]any) {
	dec := json.NewDecoder(strings.NewReader(a.json))
	dec.UseNumber()
	_ = dec.Decode(&args) // No text is no arguments.
	return args
}

// MarshalJSON gives an object.
func (a Args) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(a.json, "{}")), nil }

// UnmarshalJSON reads what MarshalJSON wrote.
func (a *Args) UnmarshalJSON(text []byte) error {
	*a = pack(Args{string(text)}.Map())
	return nil
}

// A span is the part of a message that an argument fills, in characters.
type span [2]int

// shifted gives the arguments of a message that has had so many characters put before it.
func (a Args) shifted(by int) map[string]any {
	args := a.Map()
	for _, arg := range args {
		object, _ := arg.(map[string]any)
		at, _ := object["at"].([]any)
		for i, offset := range at {
			number, _ := offset.(json.Number)
			n, _ := number.Int64()
			at[i] = int(n) + by
		}
	}
	return args
}

// argument is a value's form in JSON, or nil if it is left out. An object's keys are sorted, so that equal arguments have equal JSON.
func argument(value any, at span) any {
	switch v := value.(type) {
	case nil, bool, int, int32, int64, uint, uint32, uint64:
		return v
	case Hint:
		if v == "" {
			return nil
		}
		return string(v)
	case Thing:
		return v.object(at)
	case error:
		cause := Of(v)
		return map[string]any{"kind": "cause", "code": cause.Code, "args": cause.Args, "at": at}
	}
	return fmt.Sprintf("%.*s", maxText, fmt.Sprint(value))
}

// A Hint is the name that a misspelt one may have been meant for, or empty. It ends a sentence.
type Hint string

func (h Hint) String() string {
	if h == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", string(h))
}
