package graph

import (
	"encoding/json"
	"strings"
)

var nodeKeys = []string{"id", "type", "x", "y", "values", "table"}

func (r *reader) wholeNode() *Node {
	n := &Node{}
	r.object("a node", func(key string) {
		switch key {
		case "id":
			n.ID = r.id()
			r.node = n.ID
		case "type":
			n.Type = strings.TrimSpace(r.text(`"type"`))
		case "x", "y":
			if value, ok := r.coordinate(`"` + key + `"`); ok {
				if n.Position == nil {
					n.Position = &Point{}
				}
				n.Position[key[0]-'x'] = value
			}
		case "values":
			r.object(`"values"`, func(port string) { n.store(port, r.value()) })
		case "table":
			n.Table = r.table()
		default:
			r.keep(&n.extra, key)
		}
	})
	r.nodes++
	switch {
	case n.ID == "":
		r.fail(nodeNeedsID.With())
	case n.Type == "":
		r.fail(nodeNeedsType.With())
	case r.nodes > MaxNodes:
		r.fail(errNodes)
	}
	r.node = ""
	return n
}

// value reads what is typed into a port: a string, nil for nothing, or the
// json.RawMessage of an object or list, which only a later release can mean.
func (r *reader) value() any {
	raw := r.raw()
	if r.err != nil {
		return nil
	}
	switch raw[0] {
	case 'n':
		return nil
	case '{', '[':
		return raw
	case '"':
		var text string
		if err := json.Unmarshal(raw, &text); err != nil {
			r.fail(err)
		}
		return text
	}
	return string(raw)
}

// store sets a port's value to what [reader.value] gave.
func (n *Node) store(port string, value any) {
	delete(n.Values, port)
	delete(n.extraValues, port)
	switch value := value.(type) {
	case string:
		if n.Values == nil {
			n.Values = map[string]string{}
		}
		n.Values[port] = value
	case json.RawMessage:
		if n.extraValues == nil {
			n.extraValues = foreign{}
		}
		n.extraValues[port] = value
	}
}

// stored is the reverse of [Node.store].
func (n *Node) stored(port string) any {
	if text, ok := n.Values[port]; ok {
		return text
	}
	if raw, ok := n.extraValues[port]; ok {
		return raw
	}
	return nil
}

func (r *reader) table() [][]string {
	return list(r, `"table"`, atMost(MaxTableRows+1, errRows, func(r *reader) []string {
		return list(r, "a table's row", atMost(maxColumns, errColumns, (*reader).cell))
	}))
}

func (r *reader) cell() string { return r.text("a table's cell") }

func (r *reader) wire() (w Wire) {
	r.object("a wire", func(key string) {
		switch key {
		case "from":
			w.From = r.endpoint()
		case "to":
			w.To = r.endpoint()
		case "via":
			w.Via = r.route()
		default:
			r.unknown(key, "from", "to", "via")
		}
	})
	if w.From.Node == "" || w.To.Node == "" {
		r.fail(wireNeedsEnds.With())
	}
	return w
}

func (r *reader) endpoint() Endpoint {
	text := r.text("a wire's end")
	dot := strings.LastIndexByte(text, '.')
	if dot <= 0 || dot == len(text)-1 {
		r.fail(badWireEnd.With(text))
		return Endpoint{}
	}
	return Endpoint{text[:dot], text[dot+1:]}
}

func (r *reader) route() []Point {
	return list(r, `"via"`, func(r *reader) Point {
		if p := r.point(); p != nil {
			return *p
		}
		r.fail(badPoint.With())
		return Point{}
	})
}

// point reads [x, y], or null.
func (r *reader) point() *Point {
	xy := list(r, "a point", func(r *reader) float64 {
		value, _ := r.coordinate("a point's x or y")
		return value
	})
	if len(xy) == 2 {
		return (*Point)(xy)
	}
	if xy != nil {
		r.fail(badPoint.With())
	}
	return nil
}

func (r *reader) frame() Frame { return r.frameOver(Frame{}) }

// frameOver reads a frame whose missing members are those of f.
func (r *reader) frameOver(f Frame) Frame {
	box := map[string]*float64{"x": &f.X, "y": &f.Y, "w": &f.W, "h": &f.H}
	r.object("a frame", func(key string) {
		switch key {
		case "id":
			f.ID = r.id()
		case "title":
			f.Title = r.text(`"title"`)
		case "color":
			f.Color = r.text(`"color"`)
		case "x", "y", "w", "h":
			*box[key], _ = r.coordinate(`"` + key + `"`)
		default:
			r.unknown(key, "id", "title", "color", "x", "y", "w", "h")
		}
	})
	if f.ID == "" {
		r.fail(frameNeedsID.With())
	}
	return f
}
