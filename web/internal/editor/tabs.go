package editor

import (
	"tickloom/web/internal/balance"
	"tickloom/web/internal/replay"
	"tickloom/web/internal/run"
	"tickloom/web/internal/ui"
)

// dockTabs lists the panels under the canvas. A new one is its template, its script and a line here.
func dockTabs(page editorData) []ui.Tab {
	tabs := []ui.Tab{
		{ID: "charts", Title: "Charts", Body: ui.ChartsPanel()},
		{ID: "milestones", Title: "Milestones", Body: ui.MilestonesPanel()},
		{ID: "problems", Title: "Problems", Body: problemsPanel()},
		{ID: "log", Title: "Log", Body: ui.LogPanel()},
		{ID: "debug", Title: "Debug", Body: run.DebugPanel(page.replay != nil)},
		{ID: "runs", Title: "Runs", Body: replay.RunsPanel(page.ID), Script: "replay/runs"},
	}
	// The rest work on the project as it is now, and a replay shows it as it was.
	if page.replay != nil {
		return tabs
	}
	tabs = append(tabs, []ui.Tab{
		{ID: "forecast", Title: "Forecast", Body: balance.ForecastPanel()},
		{ID: "sweeps", Title: "Sweeps", Body: balance.SweepsPanel()},
		{ID: "seek", Title: "Goal seek", Body: balance.SeekPanel()},
		{ID: "matters", Title: "What matters", Body: balance.MattersPanel()},
	}...)
	// The history, and so Compare, is not a visitor's to see.
	if page.ReadOnly {
		return tabs
	}
	return append(tabs, ui.Tab{ID: "compare", Title: "Compare", Body: balance.ComparePanel()})
}

// nodeTabs open on the outline where no node can be added. The style sheet then hides the palette's tab.
func nodeTabs(readOnly bool) []ui.Tab {
	palette := ui.Tab{ID: "palette", Title: "Palette", Body: palettePanel()}
	outline := ui.Tab{ID: "outline", Title: "Outline", Body: outlinePanel()}
	if readOnly {
		return []ui.Tab{outline, palette}
	}
	return []ui.Tab{palette, outline}
}
