package project

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/web/internal/httpx"
)

const (
	thumbnailCards = 300
	cardWidth      = 220
	cardHeader     = 34
	cardRow        = 26
)

// An image cannot read the page's tokens, so these are mid-tones that suit both themes.
var categoryColors = map[graph.Category]string{
	graph.Idle: "#9670ec", graph.World: "#24ad86", graph.Gameplay: "#e5843a", graph.Data: "#4590e8",
}

const neutralColor = "#8a92a8"

func (h *Handlers) projectThumbnail(w http.ResponseWriter, r *http.Request) error {
	p, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err == nil {
		w.Header().Set("Cache-Control", "private, max-age=604800") // The address has the revision in it.
		httpx.WriteBody(w, http.StatusOK, "image/svg+xml", thumbnail(p, h.Catalogue))
	}
	return err
}

func (h *Handlers) exampleThumbnail(w http.ResponseWriter, r *http.Request) error {
	p, err := findExample(chi.URLParam(r, "example"))
	if err == nil {
		httpx.WriteBody(w, http.StatusOK, "image/svg+xml", thumbnail(p, h.Catalogue))
	}
	return err
}

// thumbnail sketches the first cards of a project's largest graph. It holds no text of the project's.
func thumbnail(p *graph.Project, c *graph.Catalogue) []byte {
	// Idle graphs look much alike, so a World graph counts double.
	weight := func(g *graph.Graph) int {
		if g.Profile == graph.WorldProfile {
			return 2 * len(g.Nodes)
		}
		return len(g.Nodes)
	}
	g := &graph.Graph{}
	for _, other := range p.Graphs {
		if weight(other) >= weight(g) {
			g = other
		}
	}
	var frames, wires, cards bytes.Buffer
	low, high := graph.Point{math.Inf(1), math.Inf(1)}, graph.Point{math.Inf(-1), math.Inf(-1)}
	cover := func(x, y, w, h float64) {
		low, high = graph.Point{min(low[0], x), min(low[1], y)}, graph.Point{max(high[0], x+w), max(high[1], y+h)}
	}
	for _, f := range g.Frames[:min(len(g.Frames), thumbnailCards)] {
		cover(f.X, f.Y, f.W, f.H)
		fmt.Fprintf(&frames, `<rect x="%g" y="%g" width="%g" height="%g" rx="24" fill="%s" opacity=".1"/>`, f.X, f.Y, f.W, f.H, neutralColor)
	}
	places := map[string]graph.Point{}
	for i, n := range g.Nodes[:min(len(g.Nodes), thumbnailCards)] {
		at := *cmp.Or(n.Position, &graph.Point{float64(i % 5 * 300), float64(i / 5 * 220)})
		color, rows := neutralColor, min(len(n.Values), 6)
		if t := c.Type(n.Type); t != nil {
			color = categoryColors[t.Category]
		}
		places[n.ID] = at
		height := cardHeader + cardRow*rows + 12
		cover(at[0], at[1], cardWidth, float64(height))
		fmt.Fprintf(&cards, `<g transform="translate(%g %g)" fill="%s"><rect width="%d" height="%d" rx="12" opacity=".25"/><rect width="%[4]d" height="%[6]d" rx="12"/>`,
			at[0], at[1], color, cardWidth, height, cardHeader)
		for row := range rows {
			fmt.Fprintf(&cards, `<rect x="16" y="%d" width="%d" height="9" rx="4" opacity=".45"/>`, cardHeader+14+cardRow*row, 170-row%3*36)
		}
		cards.WriteString("</g>")
	}
	drawn := 0
	for _, w := range g.Wires {
		from, hasFrom := places[w.From.Node]
		to, hasTo := places[w.To.Node]
		if hasFrom && hasTo && drawn < 2*thumbnailCards {
			drawn++
			x1, y1, x2, y2 := from[0]+cardWidth, from[1]+cardHeader/2, to[0], to[1]+cardHeader/2
			fmt.Fprintf(&wires, `<path d="M%g %gC%g %[2]g %[4]g %[6]g %[5]g %[6]g"/>`, x1, y1, x1+60, x2-60, x2, y2)
		}
	}
	if len(places) == 0 {
		cover(0, 0, 0, 0)
	}
	width, height := max(high[0]-low[0], 900), max(high[1]-low[1], 400)
	return fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%g %g %g %g">%s<g fill="none" stroke="%s" stroke-width="6" opacity=".7">%s</g>%s</svg>`,
		(low[0]+high[0]-width)/2, (low[1]+high[1]-height)/2, width, height, &frames, neutralColor, &wires, &cards)
}
