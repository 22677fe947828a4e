package nodes

import "tickloom/sim/bytecode"

// These inputs say how the world panel shows a thing. They change no run.
var (
	description = text("description", "A line that the world panel shows with it.").advanced().later()
	icon        = text("icon", "An emoji, or a letter or two, to show before its name.").advanced().later()
	heading     = text("section", "A heading to list it under.").advanced().later()
)

func defineListing(p place) { p.Thing().Look = lookOf(p) }

func lookOf(p place) bytecode.Look {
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
	return bytecode.Look{Description: clipped("description", 300), Icon: clipped("icon", 16), Section: clipped("section", 60)}
}

func coverNode() declaration {
	return declaration{
		ID: "world.cover", Title: "Cover", Keywords: "title theme colour color export publish game",
		Help: "How the game looks when it is exported or playtested. Its title is the project's name.",
		Inputs: ports(text("icon", "An emoji, for the title and the browser's tab."), text("description", "A line under the title."),
			choice("color", "The colour of its buttons and its ground.", "violet", "blue", "teal", "green", "amber", "orange", "red", "pink"),
			choice("theme", "What it starts in. With system, that is as the player's device is set.", "system", "dark", "light")),
		Define: func(p place) {
			p.CheckAlone()
			p.Script().Cover = &bytecode.Cover{Look: lookOf(p), Color: p.Choice("color"), Theme: p.Choice("theme")}
		},
	}
}
