package graph

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
)

const (
	maxCoordinate = 1e9
	maxIDLength   = 200
)

// A reader walks JSON text. It keeps its first error and where that happened,
// and reads nothing after it.
type reader struct {
	dec *json.Decoder
	// at is the offset of the token or value read last, give or take the punctuation before it.
	at int64
	// graph and node are the ids of what is being read.
	graph, node string
	nodes       int
	err         *readError
}

type readError struct {
	cause       error
	at          int64
	graph, node string
}

func newReader(text []byte) *reader {
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	return &reader{dec: dec}
}

func (r *reader) fail(cause error) {
	if r.err == nil {
		r.err = &readError{cause, r.at, r.graph, r.node}
	}
}

func (r *reader) token() json.Token {
	if r.err != nil {
		return nil
	}
	r.at = r.dec.InputOffset()
	token, err := r.dec.Token()
	if err != nil {
		r.fail(err)
	}
	return token
}

// open reads the start of an object or a list, and reports whether there is one. Null stands for an empty one.
func (r *reader) open(delim json.Delim, what, kind string) bool {
	token := r.token()
	if token != nil && token != delim {
		r.fail(wrongShape.With(what, kind))
	}
	return token == delim
}

// object calls member, which must read one value, for each key. It leaves the
// reader pointing at the object's start, for errors about the whole of it.
func (r *reader) object(what string, member func(key string)) {
	if !r.open('{', what, "an object in { }") {
		return
	}
	start, seen := r.at, map[string]bool{}
	for r.err == nil && r.dec.More() {
		key, _ := r.token().(string)
		if seen[key] {
			r.fail(repeatedKey.With(key, what))
		}
		seen[key] = true
		member(key)
	}
	r.token()
	r.at = start
}

// list reads a list of items. An empty one is nil.
func list[T any](r *reader, what string, item func(*reader) T) []T {
	if !r.open('[', what, "a list in [ ]") {
		return nil
	}
	var items []T
	for r.err == nil && r.dec.More() {
		items = append(items, item(r))
	}
	r.token()
	return items
}

// atMost makes a reader of a list's items fail at the first that is past a limit.
func atMost[T any](limit int, past error, item func(*reader) T) func(*reader) T {
	return func(r *reader) T {
		if limit--; limit < 0 {
			r.fail(past)
		}
		return item(r)
	}
}

// text reads a string, a number or a boolean as its text. Null is empty.
func (r *reader) text(what string) string {
	switch token := r.token().(type) {
	case string:
		return token
	case json.Number:
		return token.String()
	case bool:
		return strconv.FormatBool(token)
	case json.Delim:
		r.fail(notText.With(what))
	}
	return ""
}

func (r *reader) id() string {
	id := r.text(`"id"`)
	if len(id) > maxIDLength {
		r.fail(idTooLong.With(maxIDLength))
		return ""
	}
	return id
}

// coordinate reads a distance on the canvas, and reports false for null.
func (r *reader) coordinate(what string) (float64, bool) {
	text := strings.TrimSpace(r.text(what))
	if text == "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.Abs(value) > maxCoordinate {
		r.fail(badCoordinate.With(what, text))
	}
	if value == 0 {
		return 0, true // A browser writes -0 as 0.
	}
	return value, true
}

// raw reads any value, without its white space.
func (r *reader) raw() json.RawMessage {
	if r.err != nil {
		return nil
	}
	r.at = r.dec.InputOffset()
	var value json.RawMessage
	var compact bytes.Buffer
	err := r.dec.Decode(&value)
	if err == nil {
		err = json.Compact(&compact, value)
	}
	if err != nil {
		r.fail(err)
	} else if !utf8.Valid(value) {
		// It is written back as it came, and the project's file could then not be read.
		r.fail(valueNotUTF8.With())
	}
	return compact.Bytes()
}

// keep stores the next value under key.
func (r *reader) keep(extra *foreign, key string) {
	if *extra == nil {
		*extra = foreign{}
	}
	(*extra)[key] = r.raw()
}

// keepUnlessMisspelt stores a member of unknown meaning, unless its key looks like one of the known.
func (r *reader) keepUnlessMisspelt(extra *foreign, key string, known ...string) {
	if formula.Suggest(key, known) != "" {
		r.unknown(key, known...)
	}
	r.keep(extra, key)
}

func (r *reader) unknown(key string, known ...string) {
	r.fail(unknownKey.With(key, suggestion(key, known)))
}

// suggestion is the end of a message about an unknown name.
func suggestion(name string, known []string) reason.Hint {
	return reason.Hint(formula.Suggest(name, known))
}
