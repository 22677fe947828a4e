package flowmap

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"
	"unicode"
)

// verdictHeight is the room above a picture for its verdict.
const verdictHeight = 30

// madeHue is the colour of generators and levels that are made as goods are.
const madeHue = 4

// A pen writes markup. Every text that it is given is escaped.
type pen struct{ bytes.Buffer }

func (p *pen) write(format string, values ...any) {
	for i, value := range values {
		switch value.(type) {
		case int, float64, bool:
		default:
			// XML has no way to write most control characters.
			values[i] = html.EscapeString(strings.Map(func(r rune) rune {
				if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
					return ' '
				}
				return r
			}, fmt.Sprint(value)))
		}
	}
	fmt.Fprintf(p, format, values...)
}

// SVG draws the Map as a picture that needs no other file. The reading may be nil.
func (m *Map) SVG(reading *Reading, theme Theme) []byte {
	if reading == nil || reading.Graph != m.Graph {
		reading = &Reading{}
	}
	top, width := 0.0, m.Width
	if reading.Verdict != "" {
		top, width = verdictHeight, max(width, 7*float64(len([]rune(reading.Verdict)))+2*margin)
	}
	var p pen
	p.write(`<svg xmlns="http://www.w3.org/2000/svg" class="flowmap" role="img" width="%g" height="%g" viewBox="%d %g %g %g">`,
		width, m.Height+top, -margin, -margin-top, width, m.Height+top)
	p.write(`<title>Map of %s</title><desc>%s</desc>`, m.Name, m.outline(reading))
	p.WriteString("<style>" + Style(theme) + "</style>")
	p.write(`<rect class="fm-ground" x="%d" y="%g" width="%g" height="%g" rx="10"/>`, -margin, -margin-top, width, m.Height+top)
	p.write(`<text class="fm-verdict" y="%d">%s</text>`, -verdictHeight+2, reading.Verdict)
	m.draw(&p, reading, true)
	p.WriteString("</svg>\n")
	return p.Bytes()
}

// Markup is the same picture for a page that has the [Style], and that lays readings over it itself.
func (m *Map) Markup() string {
	var p pen
	p.write(`<svg xmlns="http://www.w3.org/2000/svg" class="flowmap" width="%g" height="%g" viewBox="%d %d %g %g">`,
		m.Width, m.Height, -margin, -margin, m.Width, m.Height)
	m.draw(&p, &Reading{}, false)
	p.WriteString("</svg>")
	return p.String()
}

// outline is the Map in words.
func (m *Map) outline(reading *Reading) string {
	lines := []string{reading.Verdict}
	for _, b := range m.Boxes {
		g := cmp.Or(reading.Boxes[b.Key], &Gauge{})
		lines = append(lines, b.Name+",", strings.TrimSpace(spelt(strings.ToLower(kinds[b.Kind].title)+" "+g.Value+" "+g.Note))+".", b.Says)
	}
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

func (m *Map) draw(p *pen, reading *Reading, alone bool) {
	for _, b := range m.Boxes {
		if b.Open {
			b.drawFrame(p, alone)
		}
	}
	for _, a := range m.Arrows {
		if !a.Faint || !alone {
			a.draw(p, reading.Arrows[a.Key], alone)
		}
	}
	for _, b := range m.Boxes {
		if !b.Open {
			b.draw(p, cmp.Or(reading.Boxes[b.Key], &Gauge{}), alone)
		}
	}
	for _, a := range m.Arrows {
		if !a.Faint {
			c := cmp.Or(reading.Arrows[a.Key], &Current{})
			p.write(`<text class="fm-label" data-label="%s" data-moving="%t" x="%.1f" y="%.1f" text-anchor="%s">%s</text>`,
				a.Key, c.Weight != 0, a.label.x, a.label.y, a.anchor, cmp.Or(spelt(c.Text), clipped(a.caption, longestName)))
		}
	}
}

func (b *Box) drawFrame(p *pen, alone bool) {
	p.write(`<g class="fm-frame" data-box="%s" transform="translate(%g %g)"><rect class="fm-body" width="%g" height="%g" rx="12"/>`, b.Key, b.X, b.Y, b.W, b.H)
	p.write(`<text class="fm-name" x="%d" y="17">%s</text>`, inset+4, clipped(b.Name, longestTitle))
	if !alone {
		p.write(`<g class="fm-fold" transform="translate(%g 13)"><circle r="9"/><path d="M-4 0h8"/></g>`, b.W-inset-9)
	}
	p.WriteString("</g>")
}

func (b *Box) draw(p *pen, g *Gauge, alone bool) {
	family, round := "fm-maker", 7
	if b.Kind.holds() {
		family, round = "fm-stock", int(min(15, b.H/2))
	}
	line, note, noteEnd := 19.0, point{11, 36}, b.W-3
	if b.indent > 0 {
		line, note, noteEnd = 18, point{b.indent, 17.5}, b.W-6
	}
	p.write(`<g class="fm-box %s fm-%s fm-hue%d" data-box="%s" data-state="%s" data-bottleneck="%t" transform="translate(%g %g)">`,
		family, b.Kind, b.hue, b.Key, g.State, g.Bottleneck, b.X, b.Y)
	if b.Rows > 0 {
		p.write(`<rect class="fm-body" x="8" y="8" width="%g" height="%g" rx="%d"/><rect class="fm-body" x="4" y="4" width="%g" height="%g" rx="%d"/>`,
			b.W-16, b.H, round, b.W-8, b.H, round)
	}
	p.write(`<rect class="fm-body" width="%g" height="%g" rx="%d"/>`, b.W, b.H, round)
	// An inner picture clips what it holds, so its width is the level.
	p.write(`<svg class="fm-level" width="%.1f" height="%g">`, g.Fill*b.W, b.H)
	if b.Kind.holds() {
		p.write(`<rect width="%g" height="%g" rx="%d"/></svg>`, b.W, b.H, round)
	} else {
		p.write(`<rect x="5" y="%g" width="%g" height="2.5" rx="1"/></svg>`, b.H-4, b.W-10)
	}
	p.write(`<path class="fm-icon" transform="translate(9 %g) scale(.62)" d="%s"/>`, line-12, kinds[b.Kind].icon)
	p.write(`<text class="fm-name" x="28" y="%g">%s</text><text class="fm-value" x="%g" y="%g">%s</text>`,
		line, clipped(b.Name, longestTitle), b.W-11, line, spelt(g.Value))
	p.write(`<svg width="%g" height="%g"><text class="fm-note" x="%g" y="%g">%s</text></svg>`,
		noteEnd, b.H, note.x, note.y, cmp.Or(spelt(g.Note), clipped(b.caption, longestTitle)))
	if b.Rows > 0 && b.Row == 0 && !alone {
		p.write(`<g class="fm-fold" transform="translate(%g %g)"><circle r="9"/><path d="M-4 0h8M0 -4v8"/></g>`, b.W-2, b.H-2)
	}
	p.write(`<g class="fm-tag" transform="translate(8 -11)"><rect width="72" height="16" rx="8"/><text x="36" y="11.5">Bottleneck</text></g></g>`)
}

// thickness is the width of the line of an arrow of some weight. static/js/map/gauges.js has it too.
func thickness(weight float64) float64 { return 1.5 + 9*math.Abs(weight) }

func (a *Arrow) draw(p *pen, c *Current, alone bool) {
	c = cmp.Or(c, &Current{})
	hue := 0
	if a.Verb.carries() || a.Verb == Pays {
		hue = cmp.Or(a.to.hue, a.from.hue, madeHue)
	}
	path, end := a.path(), a.points[len(a.points)-1]
	p.write(`<g class="fm-arrow fm-%s fm-hue%d" data-arrow="%s" data-faint="%t" data-moving="%t">`, a.Verb, hue, a.Key, a.Faint, c.Weight != 0)
	p.write(`<path class="fm-line" d="%s" stroke-width="%.1f"/>`, path, thickness(c.Weight))
	if !alone {
		p.write(`<path class="fm-grip" d="%s"/>`, path)
	} else if c.Weight != 0 {
		p.write(`<path class="fm-beads fm-pace%d" data-back="%t" d="%s" stroke-width="%.1f"/>`, int(min(3*math.Abs(c.Weight), 2)), c.Weight < 0 != a.Against, path, 2+thickness(c.Weight)/3)
	}
	head := "M0 -3.5L7 0L0 3.5z"
	if a.Verb.carries() {
		head = "M-1 -6L8 0L-1 6z"
	}
	p.write(`<path class="fm-head" transform="translate(%.1f %.1f) rotate(%.0f)" d="%s"/></g>`, end.x, end.y, a.heading()*180/math.Pi, head)
}
