// Package ship owns a project as it leaves Tickloom: made ready for a person to play, with its parameters settled.
package ship

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// A Build is a project that has no problems, and that a person plays in place of its bots and its timetable.
type Build struct {
	Project *graph.Project
	Program *sim.Program
	// Notes tell the designer what now works otherwise than in a run of their own.
	Notes []string
}

// New makes a build, and leaves the project as it is. Its error may be the project's problems.
func New(ctx context.Context, original *graph.Project, parameters map[string]string) (*Build, error) {
	program, err := nodes.Compile(original)
	if err != nil {
		return nil, err
	}
	b := &Build{}
	if b.Project, err = graph.Parse(original.Encode()); err != nil {
		return nil, err
	}
	// Anyone who has the game can read its project, and comments are the designer's own.
	for _, g := range b.Project.Graphs {
		g.Frames = nil
	}
	// Only the notes need the start, so a fault that a bot meets there is no reason to refuse.
	start, err := sim.NewSurvey(ctx, program, sim.Options{Parameters: parameters}, bytecode.IdleScript)
	if errors.Is(err, sim.ErrParameter) {
		return nil, err
	}
	h := handover{b, program.Code(), start}
	h.settle(parameters)
	h.dropTimetables()
	h.restBots()
	if b.Program, err = nodes.Compile(b.Project); err != nil {
		return nil, err
	}
	_, err = b.Survey(ctx, bytecode.IdleScript)
	return b, err
}

// Cover is that of the first world that has one, or else the usual one.
func (b *Build) Cover() bytecode.Cover {
	for _, script := range b.Program.Code().Scripts {
		if script.Cover != nil {
			return *script.Cover
		}
	}
	return bytecode.Cover{Color: "violet", Theme: "system"}
}

// Survey works out the values of a script's world at its start.
func (b *Build) Survey(ctx context.Context, script int32) (*sim.Survey, error) {
	survey, err := sim.NewSurvey(ctx, b.Program, sim.Options{}, script)
	if fault, failed := errors.AsType[*sim.Fault](err); failed && ctx.Err() == nil {
		return nil, failure.New(failure.Refused, "the game fails as it starts: %v", fault)
	}
	return survey, err
}

// A handover gives a project's game over to a person. Its code and its start are those of the project as it was.
type handover struct {
	*Build
	code  *bytecode.Program
	start *sim.Survey
}

func (h handover) nodeAt(id bytecode.SiteID) (*graph.Graph, *graph.Node) {
	site := &h.code.Sites[id]
	g := h.Project.Graph(site.Graph)
	return g, g.Nodes[slices.IndexFunc(g.Nodes, func(n *graph.Node) bool { return n.ID == site.Node })]
}

// note adds a note on a node, unless a routine is known to be zero at the start, so that nothing has changed.
func (h handover) note(site bytecode.SiteID, code bytecode.Code, text string) {
	if h.start != nil && code != 0 && h.code.Routines[code].Traits&bytecode.ReadsState == 0 {
		if value, err := h.start.Value(code, bytecode.None); err == nil && value.IsZero() {
			return
		}
	}
	g, n := h.nodeAt(site)
	if note := fmt.Sprintf("graph %q, node %q: %s", g.Name, n.ID, text); !slices.Contains(h.Notes, note) {
		h.Notes = append(h.Notes, note)
	}
}

// settle makes given values the parameters' own. A save keeps those that its run was given, and would take none from a later export.
func (h handover) settle(parameters map[string]string) {
	for name, text := range parameters {
		value, _ := formula.ParseNumber(text) // which the survey has checked
		for _, id := range h.code.Parameters {
			if t := &h.code.Things[id]; formula.Fold(t.Name) == formula.Fold(name) {
				g, n := h.nodeAt(t.Site)
				set(g, n, "value", value.String())
			}
		}
	}
}

func (h handover) dropTimetables() {
	for _, t := range h.code.Things {
		if t.Habits == nil || t.Habits.Visits == 0 && len(t.Habits.Times) == 0 {
			continue
		}
		h.note(t.Site, t.Habits.Visits, "the Player's visits are left out, since a person comes and goes as they like")
		g, n := h.nodeAt(t.Site)
		set(g, n, "visits", "")
		set(g, n, "times", "")
	}
}

// restBots leaves an Auto Buy at play only as a part of the game: if the world switches it on, or while it may play offline.
func (h handover) restBots() {
	var bots []bytecode.Bot
	settled := map[*graph.Node]bool{}
	for _, script := range h.code.Scripts {
		for _, bot := range script.Bots {
			offline := h.code.Routines[bot.Offline]
			if _, n := h.nodeAt(bot.Site); h.readsWorld(bot.Code, map[bytecode.Code]bool{}) || offline.Result.Constant && h.code.Fixeds[offline.Result.Reg] != 0 {
				settled[n] = true
			}
			bots = append(bots, bot)
		}
	}
	for _, bot := range bots {
		g, n := h.nodeAt(bot.Site)
		switch {
		case settled[n]:
		case h.code.Routines[bot.Offline].Result.Constant:
			h.note(bot.Site, bot.Code, "this Auto Buy stands for the player, so it rests; turn on its Offline input if it is part of the game")
			set(g, n, "active", "false")
		case !wired(g, n, "active") && !wired(g, n, "offline"):
			h.note(bot.Site, bot.Code, "this Auto Buy plays only while its Offline input is true")
			active := n.Values["offline"]
			if given := n.Values["active"]; given != "" {
				active = "(" + given + ") and (" + active + ")"
			}
			set(g, n, "active", active)
		}
		settled[n] = true
	}
}

// readsWorld reports whether a routine reads anything that a player can bring about. The clock and the Player are not such.
func (h handover) readsWorld(code bytecode.Code, seen map[bytecode.Code]bool) bool {
	if seen[code] {
		return false
	}
	seen[code] = true
	return slices.ContainsFunc(h.code.Routines[code].Code, func(in bytecode.Instr) bool {
		switch {
		case in.Op == bytecode.Read:
			return !slices.Contains(bytecode.Player.Fields(), bytecode.Field(in.C))
		case in.Op != bytecode.Ticks && in.Op.Info().Traits&bytecode.ReadsState != 0:
			return true
		}
		return slices.ContainsFunc(h.code.Pulled(&in), func(pulled bytecode.Code) bool { return h.readsWorld(pulled, seen) })
	})
}

func wired(g *graph.Graph, n *graph.Node, port string) bool {
	return slices.ContainsFunc(g.Wires, func(w graph.Wire) bool { return w.To == graph.Endpoint{Node: n.ID, Port: port} })
}

// set types a value into an input, in place of any wire. An empty one is the input's default.
func set(g *graph.Graph, n *graph.Node, port, value string) {
	g.Wires = slices.DeleteFunc(g.Wires, func(w graph.Wire) bool { return w.To == graph.Endpoint{Node: n.ID, Port: port} })
	if delete(n.Values, port); value != "" {
		if n.Values == nil {
			n.Values = map[string]string{}
		}
		n.Values[port] = value
	}
}
