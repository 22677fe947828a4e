package graph

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Encode writes the project's file in its canonical form, with one node, wire,
// frame, scenario or table row a line. Equal projects give equal bytes.
func (p *Project) Encode() []byte {
	if file := p.write(&writer{rowLines: true}); len(file) <= MaxFileSize {
		return file
	}
	// The limit on a project counts its tables without line breaks, and every file must open again.
	return p.write(&writer{})
}

func (p *Project) write(w *writer) []byte {
	w.WriteString("{\n  \"format\": " + strconv.Itoa(fileFormat) + ",\n  \"name\": ")
	w.value(p.Name)
	if p.Horizon != "" {
		w.WriteString(",\n  \"horizon\": ")
		w.value(p.Horizon)
	}
	w.extra(",\n  ", p.extra)
	if len(p.Scenarios) > 0 {
		writeLines(w, "  ", "scenarios", p.Scenarios)
	}
	writeLines(w, "  ", "graphs", p.Graphs)
	w.WriteString("\n}\n")
	return w.Bytes()
}

// A writer writes the values of the file format.
type writer struct {
	bytes.Buffer
	quoter *json.Encoder
	// rowLines gives each row of a table a line, so that git can merge edits to different rows.
	rowLines bool
}

// encode gives one value as the file would hold it.
func encode(value any) json.RawMessage {
	w := &writer{}
	w.value(value)
	return w.Bytes()
}

func (w *writer) value(value any) {
	switch v := value.(type) {
	case nil:
		w.WriteString("null")
	case json.RawMessage:
		w.Write(v)
	case string:
		w.quote(v)
	case float64:
		w.Write(strconv.AppendFloat(w.AvailableBuffer(), v, 'f', -1, 64))
	case Point:
		writeList(w, v[:])
	case *Point:
		if v == nil {
			w.value(nil)
		} else {
			w.value(*v)
		}
	case []Point:
		writeList(w, v)
	case []string:
		writeList(w, v)
	case [][]string:
		writeList(w, v)
	case []Scenario:
		writeList(w, v)
	case Scenario:
		w.member("{", "name", v.Name)
		w.values(v.Values, nil)
		w.WriteByte('}')
	case *Graph:
		w.graph(v)
	case *Node:
		w.node(v)
	case Wire:
		w.wire(v)
	case Frame:
		w.frame(v)
	default:
		panic(fmt.Sprintf("graph: the file format has no %T", value))
	}
}

func (w *writer) quote(text string) {
	if w.quoter == nil {
		w.quoter = json.NewEncoder(w)
		w.quoter.SetEscapeHTML(false)
	}
	_ = w.quoter.Encode(text) // A string always encodes, and a buffer takes any write.
	w.Truncate(w.Len() - len("\n"))
}

func (w *writer) member(lead, key string, value any) {
	w.WriteString(lead)
	w.quote(key)
	w.WriteString(": ")
	w.value(value)
}

func (w *writer) extra(lead string, extra foreign) {
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		w.member(lead, key, extra[key])
	}
}

func (w *writer) values(values map[string]string, extra foreign) {
	w.WriteString(`, "values": {`)
	lead := ""
	for _, key := range slices.Sorted(maps.Keys(values)) {
		w.member(lead, key, values[key])
		lead = ", "
	}
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		w.member(lead, key, extra[key])
		lead = ", "
	}
	w.WriteByte('}')
}

func (w *writer) graph(g *Graph) {
	const indent = "     "
	w.member("{", "id", g.ID)
	w.member(", ", "name", g.Name)
	w.member(", ", "profile", string(g.Profile))
	w.extra(", ", g.extra)
	if len(g.Frames) > 0 {
		writeLines(w, indent, "frames", g.Frames)
	}
	writeLines(w, indent, "nodes", g.Nodes)
	writeLines(w, indent, "wires", g.Wires)
	w.WriteByte('}')
}

func (w *writer) node(n *Node) {
	w.member("{", "id", n.ID)
	w.member(", ", "type", n.Type)
	if n.Position != nil {
		w.member(", ", "x", n.Position[0])
		w.member(", ", "y", n.Position[1])
	}
	if len(n.Values)+len(n.extraValues) > 0 {
		w.values(n.Values, n.extraValues)
	}
	if len(n.Table) > 0 && w.rowLines {
		writeLines(w, "        ", "table", n.Table)
	} else if len(n.Table) > 0 {
		w.member(", ", "table", n.Table)
	}
	w.extra(", ", n.extra)
	w.WriteByte('}')
}

func (w *writer) wire(wire Wire) {
	w.member("{", "from", wire.From.String())
	w.member(", ", "to", wire.To.String())
	if len(wire.Via) > 0 {
		w.member(", ", "via", wire.Via)
	}
	w.WriteByte('}')
}

func (w *writer) frame(f Frame) {
	w.member("{", "id", f.ID)
	w.member(", ", "title", f.Title)
	w.member(", ", "x", f.X)
	w.member(", ", "y", f.Y)
	w.member(", ", "w", f.W)
	w.member(", ", "h", f.H)
	if f.Color != "" {
		w.member(", ", "color", f.Color)
	}
	w.WriteByte('}')
}

func writeList[T any](w *writer, items []T) {
	w.WriteByte('[')
	for i, item := range items {
		if i > 0 {
			w.WriteString(", ")
		}
		w.value(item)
	}
	w.WriteByte(']')
}

// writeLines writes a further member, whose value is a list with one item a line.
func writeLines[T any](w *writer, indent, key string, items []T) {
	w.WriteString(",\n" + indent + `"` + key + `": [`)
	for i, item := range items {
		if i > 0 {
			w.WriteByte(',')
		}
		w.WriteString("\n  " + indent)
		w.value(item)
	}
	if len(items) > 0 {
		w.WriteString("\n" + indent)
	}
	w.WriteByte(']')
}
