package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// fileFormat is the newest format that this release reads, and the one it writes.
const fileFormat = 1

var (
	errFileSize = fmt.Errorf("%w: a project's file may have at most 32 MB", ErrTooLarge)
	errNodes    = fmt.Errorf("%w: a project may have at most 50,000 nodes", ErrTooLarge)
	errGraphs   = fmt.Errorf("%w: a project may have at most 50,000 graphs", ErrTooLarge)
	errColumns  = fmt.Errorf("%w: a table may have at most 1,000 columns", ErrTooLarge)
	errRows     = fmt.Errorf("%w: a table may have at most 10,000 rows", ErrTooLarge)
)

// Parse reads a project file. Its errors give the line and column, and the
// node if there is one. A project that parses may still have problems: see [Check].
func Parse(file []byte) (*Project, error) {
	if len(file) > MaxFileSize {
		return nil, errFileSize
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), file)
	if err != nil {
		return nil, fmt.Errorf("%s: the file is not UTF-8 text; save it as UTF-8", position(text, len(text)))
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the file is empty")
	}
	r := newReader(text)
	p := r.project()
	if r.err == nil && len(bytes.TrimSpace(text[r.dec.InputOffset():])) > 0 {
		r.at = r.dec.InputOffset()
		r.fail("there is more text after the end of the project")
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
		at, e.cause = max(int(syntax.Offset)-1, 0), fmt.Errorf("this is not valid JSON: %w", syntax)
	} else if err := checkFormat(head.Format.String()); err != nil {
		return err
	}
	place := position(text, at)
	if e.graph != "" {
		place += fmt.Sprintf(", graph %q", e.graph)
	}
	if e.node != "" {
		place += fmt.Sprintf(", node %q", e.node)
	}
	return fmt.Errorf("%s: %w", place, e.cause)
}

func position(text []byte, offset int) string {
	before := text[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

func checkFormat(text string) error {
	format, _ := strconv.ParseFloat(text, 64)
	switch {
	case text == "" || format == fileFormat:
		return nil
	case format > fileFormat:
		return fmt.Errorf("the file has format %s, and this Tickloom reads format %d; update Tickloom to open it", text, fileFormat)
	}
	return fmt.Errorf("unknown format %.40q; this Tickloom reads format %d", text, fileFormat)
}

func (r *reader) project() *Project {
	p, hasGraphs := &Project{}, false
	r.object("a project", func(key string) {
		switch key {
		case "format":
			if err := checkFormat(r.text(`"format"`)); err != nil {
				r.fail("%w", err)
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
		r.fail(`this is not a Tickloom project: it has no "graphs"`)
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
		r.fail(`this graph has no "id"`)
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
