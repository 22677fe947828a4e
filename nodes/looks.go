package nodes

import "tickloom/sim/bytecode"

// These inputs say how the world panel shows a thing. They change no run.
var (
	description = text("description", "A line that the world panel shows with it.").advanced().later()
	icon        = text("icon", "An emoji, or a letter or two, to show before its name.").advanced().later()
	heading     = text("section", "A heading to list it under.").advanced().later()
)

func defineListing(p place) {
	// A frame carries these ten times a second, and a column of that name may hold anything.
	clipped := func(key string, most int) string {
		text := p.Text(key)
		for at := range text {
			if most--; most < 0 {
				return text[:at] + "…"
			}
		}
		return text
	}
	p.Thing().Look = bytecode.Look{Description: clipped("description", 300), Icon: clipped("icon", 16), Section: clipped("section", 60)}
}
