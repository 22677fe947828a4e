package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tickloom/graph/reason"
)

// fileFormat is the newest format that this release reads, and the one it writes.
const fileFormat = 1

var (
	errFileSize = tooLarge(fileTooLarge.With())
	errNodes    = tooLarge(tooManyNodes.With())
	errGraphs   = tooLarge(tooManyGraphs.With())
	errColumns  = tooLarge(tooManyColumns.With())
	errRows     = tooLarge(tooManyRows.With())
)

// Parse reads a project file. Its errors give the line and column, and the
// node if there is one. A project that parses may still have problems: see [Check].
func Parse(file []byte) (*Project, error) {
	if len(file) > MaxFileSize {
		return nil, errFileSize
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), file)
	if err != nil {
		return nil, reason.Join(position(text, len(text)), reason.Phrase(": "), fileNotUTF8.With())
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fileEmpty.With()
	}
	r := newReader(text)
	p := r.project()
	if r.err == nil && len(bytes.TrimSpace(text[r.dec.InputOffset():])) > 0 {
		r.at = r.dec.InputOffset()
		r.fail(textAfterProject.With())
	}
	if r.err != nil {
		return nil, r.err.explain(text)
	}
	return p, nil
}

// explain places the error in text. Broken JSON, and then a newer format, account for any other error.
func (e *readError) explain(text []byte) error {
	at := len(text) - len(bytes.TrimLeft(text[e.at:], ",: \t\r\n"))
	var head struct{ Format json.Number }
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(text, &head), &syntax) {
		if !errors.As(e.cause, new(*json.SyntaxError)) && !errors.Is(e.cause, io.EOF) && !errors.Is(e.cause, io.ErrUnexpectedEOF) {
			e.graph, e.node = "", "" // The reader stopped for another reason, somewhere else.
		}
		at, e.cause = max(int(syntax.Offset)-1, 0), invalidJSON.With(syntax.Error())
	} else if err := checkFormat(head.Format.String()); err != nil {
		return err
	}
	place := position(text, at)
	if e.graph != "" {
		place = reason.Join(place, reason.Phrase(", graph {graph:q}", e.graph))
	}
	if e.node != "" {
		place = reason.Join(place, reason.Phrase(", node {node:q}", e.node))
	}
	placed := reason.Join(place, reason.Phrase(": "), reason.Of(e.cause))
	if errors.Is(e.cause, ErrTooLarge) {
		return tooLarge(placed)
	}
	return placed
}

func position(text []byte, offset int) reason.Reason {
	before := text[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return reason.Phrase("line {line}, column {column}", bytes.Count(before, []byte("\n"))+1, column)
}

func checkFormat(text string) error {
	format, _ := strconv.ParseFloat(text, 64)
	switch {
	case text == "" || format == fileFormat:
		return nil
	case format > fileFormat:
		return newerFormat.With(text, fileFormat)
	}
	return unknownFormat.With(text, fileFormat)
}

func (r *reader) project() *Project {
	p, hasGraphs := &Project{}, false
	r.object("a project", func(key string) {
		switch key {
		case "format":
			if err := checkFormat(r.text(`"format"`)); err != nil {
				r.fail(err)
			}
		case "name":
			p.Name = r.name()
		case "horizon":
			p.Horizon = r.text(`"horizon"`)
		case "scenarios":
			p.Scenarios = r.scenarios()
		case "graphs":
			p.Graphs, hasGraphs = list(r, `"graphs"`, atMost(maxGraphs, errGraphs, (*reader).wholeGraph)), true
		default:
			r.keepUnlessMisspelt(&p.extra, key, "format", "name", "horizon", "scenarios", "graphs")
		}
	})
	if !hasGraphs {
		r.fail(notAProject.With())
	}
	return p
}

func (r *reader) name() string { return r.text("a name") }

func (r *reader) scenarios() []Scenario { return list(r, `"scenarios"`, (*reader).scenario) }

func (r *reader) scenario() (s Scenario) {
	s.Values = map[string]string{}
	r.object("a scenario", func(key string) {
		switch key {
		case "name":
			s.Name = r.name()
		case "values":
			r.object(`"values"`, func(name string) { s.Values[name] = r.text("a parameter's value") })
		default:
			r.unknown(key, "name", "values")
		}
	})
	return s
}

func (r *reader) wholeGraph() *Graph {
	g := &Graph{}
	r.object("a graph", func(key string) {
		switch key {
		case "id":
			g.ID = r.id()
			r.graph = g.ID
		case "name":
			g.Name = r.name()
		case "profile":
			g.Profile = GraphContextProfile(strings.ToLower(strings.TrimSpace(r.text(`"profile"`))))
		case "nodes":
			g.Nodes = list(r, `"nodes"`, (*reader).wholeNode)
		case "wires":
			g.Wires = distinct(list(r, `"wires"`, (*reader).wire))
		case "frames":
			g.Frames = list(r, `"frames"`, (*reader).frame)
		default:
			r.keepUnlessMisspelt(&g.extra, key, "id", "name", "profile", "nodes", "wires", "frames")
		}
	})
	if g.ID == "" {
		r.fail(graphNeedsID.With())
	}
	r.graph = ""
	return g
}

// distinct drops a wire that repeats an earlier one, since it adds nothing.
func distinct(wires []Wire) []Wire {
	seen, kept := make(map[string]bool, len(wires)), wires[:0]
	for _, w := range wires {
		if id := w.ID(); !seen[id] {
			seen[id] = true
			kept = append(kept, w)
		}
	}
	return kept
}
