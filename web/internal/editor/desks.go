package editor

import (
	"slices"

	"tickloom/web/internal/balance"
	"tickloom/web/internal/replay"
	"tickloom/web/internal/run"
	"tickloom/web/internal/ship"
	"tickloom/web/internal/ui"
)

// A desk is the page arranged for one kind of work. The canvas is on all of them.
type desk struct {
	ID, Title, Icon, About string
}

// desks are in the order of their keys, from 1.
func desks(page editorData) []desk {
	all := []desk{
		{"build", "Build", "layout", "Build: the palette, the inspector and the problems"},
		{"play", "Play", "coin", "Play: the game, its charts and its runs"},
		{"balance", "Balance", "sliders", "Balance: forecasts, sweeps and searches"},
	}
	// Balancing works on the project as it is now, and a replay shows it as it was.
	if page.replay != nil {
		return all[:2]
	}
	return all
}

// The rest of this file lists each desk's panels. A new one is its template, its script and a line here.

// buildTabs open on the outline where no node can be added. The style sheet then hides the palette's tab.
func buildTabs(page editorData) []ui.Tab {
	palette := ui.Tab{ID: "palette", Title: "Palette", Body: palettePanel()}
	outline := ui.Tab{ID: "outline", Title: "Outline", Body: outlinePanel()}
	if page.ReadOnly {
		return []ui.Tab{outline, palette}
	}
	return []ui.Tab{palette, outline}
}

func playTabs(page editorData) []ui.Tab {
	return []ui.Tab{
		{ID: "charts", Title: "Charts", Body: ui.ChartsPanel()},
		{ID: "milestones", Title: "Milestones", Body: ui.MilestonesPanel()},
		{ID: "log", Title: "Log", Body: ui.LogPanel()},
		{ID: "debug", Title: "Debug", Body: run.DebugPanel(page.replay != nil)},
		{ID: "runs", Title: "Runs", Body: replay.RunsPanel(page.ID), Script: "replay/runs"},
	}
}

func balanceTabs(page editorData) []ui.Tab {
	tabs := []ui.Tab{
		{ID: "forecast", Title: "Forecast", Body: balance.ForecastPanel()},
		{ID: "players", Title: "Players", Body: balance.PlayersPanel()},
		{ID: "findings", Title: "Findings", Body: balance.FindingsPanel()},
		{ID: "sweeps", Title: "Sweeps", Body: balance.SweepsPanel()},
		{ID: "seek", Title: "Goal seek", Body: balance.SeekPanel()},
		{ID: "matters", Title: "What matters", Body: balance.MattersPanel()},
	}
	// The testers, the history and so Compare are not a visitor's to see, and a fit changes the project.
	if page.ReadOnly {
		return tabs
	}
	tabs = slices.Insert(tabs, 3, ui.Tab{ID: "fit", Title: "Fit", Body: balance.FitPanel()})
	return append(tabs,
		ui.Tab{ID: "playtests", Title: "Playtests", Body: ship.PlaytestsPanel(page.ID, page.owner)},
		ui.Tab{ID: "compare", Title: "Compare", Body: balance.ComparePanel()},
	)
}
