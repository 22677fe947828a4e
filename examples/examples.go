// Package examples holds the example projects, and the one that a new project starts as.
package examples

import (
	"embed"
	"fmt"

	"tickloom/graph"
)

//go:embed *.json
var files embed.FS

// An Example is a project file in this folder.
type Example struct {
	// ID is the file's name without ".json".
	ID, Title, About string
}

// Starter is the small working project that a new one begins as.
var Starter = Example{"starter", "New project", "A tiny world that already runs."}

// All lists the examples, the simplest first.
func All() []Example {
	return []Example{
		{"bakery", "Bakery", "Knead by hand, hire bakers and buy ovens. The place to start."},
		{"farm-race", "Farm race", "A puzzle with a known best answer: how many farms get you to the goal soonest?"},
		{"clicker", "Honey clicker", "Ten generators, tier upgrades, a random buff and prestige, played for a week by three kinds of player."},
		{"tycoon", "Harbour tycoon", "Boats that pay in cycles, which halve as the fleet grows. Sell up for backers, and start over."},
		{"workshop", "Workshop", "A production line of converters and capped stores. Find the slowest stage."},
		{"dimensions", "Dimensions", "Generators that make generators, and numbers that run past 1e308."},
		{"hamlet", "Hamlet", "Villagers with jobs, recipes that take time, four seasons and one barn for everything."},
		{"lantern-road", "Lantern road", "An idle RPG: twenty stages, heroes and chests with pity, for a player who pays and one who does not."},
		{"orrery", "Orrery", "Six tiers that make each other, inside a prestige inside a prestige."},
		{"gatherers", "Gatherers", "Ten thousand units carry berries to camp, on behaviour that you wire."},
		{"predators", "Predators", "Foxes hunt hares. Watch the two populations chase each other on the chart."},
		{"skirmish", "Skirmish", "Two seats mine, build soldiers and fight. A wired opponent plays an empty seat."},
	}
}

// Project reads a fresh copy of the example.
func (e Example) Project() (*graph.Project, error) {
	file, err := files.ReadFile(e.ID + ".json")
	if err != nil {
		return nil, err
	}
	p, err := graph.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("example %s: %w", e.ID, err)
	}
	return p, nil
}
