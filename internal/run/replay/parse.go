package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tickloom/graph"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// No entry may lie past these, which keeps sums of them far from overflow.
const (
	maxTime  = 100 * 365 * 24 * time.Hour
	maxTicks = 1 << 60
)

var errNotAReplay = errors.New(`this is not a replay: it has no "replay" key with its format`)

// Parse reads a replay's file. Its errors give the line.
func Parse(file []byte) (*Replay, error) {
	if len(file) > graph.MaxFileSize {
		return nil, fmt.Errorf("%w: a replay's file may have at most 32 MB", graph.ErrTooLarge)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), file)
	if err != nil {
		return nil, fmt.Errorf("line %d: the file is not UTF-8 text; save it as UTF-8", bytes.Count(text, newline)+1)
	}
	// A file that was cut within a string may have been given a last line ending since.
	if text = bytes.TrimRight(text, " \t\r\n"); len(text) == 0 {
		return nil, errors.New("the file is empty")
	}
	if err := checkWhole(text); err != nil {
		return nil, err
	}
	r := reader{text: text, dec: json.NewDecoder(bytes.NewReader(text)), line: 1}
	r.dec.DisallowUnknownFields()
	if err := r.members(); err != nil {
		return nil, fmt.Errorf("line %d: %w", r.line, err)
	}
	if err := r.checkOrder(); err != nil {
		return nil, err
	}
	_, err = r.Last()
	return &r.Replay, err
}

var newline = []byte("\n")

// checkWhole checks that a file is whole JSON, and a replay in a format that is known.
func checkWhole(text []byte) error {
	var head map[string]json.RawMessage
	dec := json.NewDecoder(bytes.NewReader(text))
	err := dec.Decode(&head)
	lineAt := func(offset int64) int { return bytes.Count(text[:offset], newline) + 1 }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: this is not valid JSON: %w", lineAt(max(syntax.Offset-1, 0)), err)
	}
	switch version, unread := strconv.Atoi(string(head["replay"])); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("line %d: the file is cut short here; download or copy it again", lineAt(int64(len(text))))
	case head["replay"] == nil && head["graphs"] != nil:
		return errors.New("this is a project file, not a replay; a project's list of runs has their replays")
	case err != nil || head["replay"] == nil:
		return errNotAReplay
	case unread != nil || version < 1:
		return fmt.Errorf(`"replay" must be the number of a format, such as %d, not %.40s`, format, head["replay"])
	case version > format:
		return fmt.Errorf("the replay has format %d, and this Tickloom reads up to %d; use a newer one", version, format)
	case len(bytes.TrimSpace(text[dec.InputOffset():])) > 0:
		return fmt.Errorf("line %d: there is more text after the end of the replay", lineAt(dec.InputOffset()))
	}
	for _, key := range []string{"engine", "project", "log", "end"} {
		if head[key] == nil {
			return fmt.Errorf("the replay has no %q", key)
		}
	}
	return nil
}

// A reader reads valid JSON, and keeps the line of the value that it is at.
type reader struct {
	Replay
	text    []byte
	dec     *json.Decoder
	line    int
	counted int
}

func (r *reader) markLine() {
	next := len(r.text) - len(bytes.TrimLeft(r.text[r.dec.InputOffset():], ",: \t\r\n"))
	r.line, r.counted = r.line+bytes.Count(r.text[r.counted:next], newline), next
}

func (r *reader) value(what string, into any) error {
	r.markLine()
	err := r.dec.Decode(into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be a JSON %s", cmp.Or(mistyped.Field, what), mistyped.Value)
	}
	if err != nil {
		return fmt.Errorf("in %q: %s", what, strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func (r *reader) members() error {
	var seen []json.Token
	for _, _ = r.dec.Token(); r.dec.More(); {
		r.markLine()
		key, _ := r.dec.Token()
		if slices.Contains(seen, key) {
			return fmt.Errorf("%q is there twice", key)
		}
		seen = append(seen, key)
		if err := r.member(fmt.Sprint(key)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) member(key string) (err error) {
	switch key {
	case "replay":
		return r.value(key, new(int))
	case "engine":
		return r.value(key, &r.Engine)
	case "scenario":
		return r.value(key, &r.Scenario)
	case "parameters":
		var values map[string]sim.Text
		err, r.Parameters = r.value(key, &values), map[string]string{}
		for name, value := range values {
			r.Parameters[name] = string(value)
		}
	case "seed":
		var seed sim.Text
		unread := r.value(key, &seed)
		if r.Seed, err = strconv.ParseUint(string(seed), 10, 64); unread != nil || err != nil {
			return errors.New("the seed must be a whole number from 0 to 2^64-1")
		}
	case "project":
		return r.project()
	case "log":
		return r.log()
	case "end":
		r.End, r.Status, err = r.entry(key)
		if err == nil && !slices.Contains([]sim.Status{sim.Running, sim.Finished, sim.Stopped, sim.Failed}, r.Status) {
			return fmt.Errorf("the status must be running, finished, stopped or failed, not %.40q", r.Status)
		}
	default:
		return fmt.Errorf("a replay has no key %.40q", key)
	}
	return err
}

func (r *reader) project() error {
	var raw json.RawMessage
	err := r.value("project", &raw)
	if err == nil {
		// The empty lines make the project's own errors count lines as this file does.
		r.Project, err = graph.Parse(append(bytes.Repeat(newline, r.line-1), raw...))
	}
	if err != nil {
		return fmt.Errorf("the project cannot be read: %w", err)
	}
	return nil
}

func (r *reader) log() error {
	if open, _ := r.dec.Token(); open != json.Delim('[') {
		return errors.New(`"log" must be a list`)
	}
	for r.dec.More() {
		entry, _, err := r.entry("log")
		if err != nil {
			return err
		}
		r.Log = append(r.Log, entry)
	}
	_, err := r.dec.Token()
	return err
}

func (r *reader) entry(what string) (Entry, sim.Status, error) {
	var spelt fileEntry
	if err := r.value(what, &spelt); err != nil {
		return Entry{}, "", err
	}
	entry, err := spelt.read(r.line)
	return entry, spelt.Status, err
}

func (r *Replay) checkOrder() error {
	var last sim.Position
	engine := r.Engine
	for _, entry := range append(slices.Clip(r.Log), r.End) {
		switch {
		case entry.Time < last.Time || entry.Ticks < last.Ticks:
			return fmt.Errorf("line %d: the entry goes back, from tick %d at %v to tick %d at %v", entry.line, last.Ticks, last.Time, entry.Ticks, entry.Time)
		case entry.Time > maxTime || entry.Ticks > maxTicks:
			return fmt.Errorf("line %d: a replay may last at most 100 years of session time and 2^60 ticks", entry.line)
		case entry.Resumed == nil:
		case entry.Resumed.Engine <= max(engine, 1) || entry.Resumed.Engine > bytecode.Version:
			return fmt.Errorf("line %d: a run of engine %d cannot go on under %d; this Tickloom has version %d", entry.line, engine, entry.Resumed.Engine, bytecode.Version)
		default:
			engine = entry.Resumed.Engine
		}
		last = entry.Position
	}
	return nil
}
