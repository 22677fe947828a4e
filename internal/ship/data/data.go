// Package data owns a game's economy as plain tables, for teams that keep their own code: its prices, rates, unlocks and recipes, worked out.
package data

import (
	"context"
	"strings"

	"tickloom/internal/failure"
	"tickloom/internal/ship"
	"tickloom/sim/bytecode"
)

const (
	// UsualLevels is how many levels of each item are priced, unless someone says otherwise.
	UsualLevels = 100
	// mostPrices stays within the rows of one sheet.
	mostPrices = 1_000_000
)

// A Table has rows of text, with a cell for each column.
type Table struct {
	Name    string
	Columns []string
	Rows    [][]string
}

// Tables are all of a game's.
type Tables struct {
	Parameters, Resources, Items, Prices, Rates, Effects, Unlocks, Recipes, Loot, Prestige, Notes Table
}

func (t *Tables) all() []*Table {
	return []*Table{&t.Parameters, &t.Resources, &t.Items, &t.Prices, &t.Rates, &t.Effects, &t.Unlocks, &t.Recipes, &t.Loot, &t.Prestige, &t.Notes}
}

func newTables() *Tables {
	table := func(name, columns string) Table { return Table{Name: name, Columns: strings.Fields(columns)} }
	return &Tables{
		table("parameters", "name value"),
		table("resources", "world name start cap formula description icon section"),
		table("items", "world name kind start max refund description icon section"),
		table("prices", "world name level resource price total"),
		table("rates", "world name flow resource amount cycle perSecond formula"),
		table("effects", "world name target stat factor stack formula"),
		table("unlocks", "world name kind when of is value"),
		table("recipes", "world name flow resource amount seconds slots formula"),
		table("loot", "world name row weight chance pity resource amount formula"),
		table("prestige", "world name gives resets formula"),
		table("notes", "world name note"),
	}
}

// Of works out a build's tables, with the prices of so many levels. It calls yield between things.
func Of(ctx context.Context, build *ship.Build, levels int64, yield func()) (*Tables, error) {
	code, tables := build.Program.Code(), newTables()
	if err := checkLevels(code, levels); err != nil {
		return nil, err
	}
	for i := range code.Scripts {
		script := &code.Scripts[i]
		survey, err := build.Survey(ctx, int32(i))
		if err != nil {
			return nil, err
		}
		if i == bytecode.IdleScript {
			for _, id := range code.Parameters {
				tables.Parameters.Rows = append(tables.Parameters.Rows, []string{code.Things[id].Name, survey.Parameter(id).String()})
			}
			continue
		}
		w := &world{Tables: tables, name: build.Project.Graph(script.Graph).Name, code: code, survey: survey, reader: newReader(code, survey), levels: int(min(levels, mostPrices))}
		w.addScript(script, func() bool {
			yield()
			return ctx.Err() == nil
		})
	}
	return tables, context.Cause(ctx)
}

func checkLevels(code *bytecode.Program, levels int64) error {
	if levels < 1 {
		return failure.New(failure.Invalid, "the levels to price must be 1 or more, not %d", levels)
	}
	prices := int64(0)
	for i := range code.Things {
		if t := &code.Things[i]; t.Seat <= 1 {
			count := min(levels, mostPrices+1)
			if most := code.Routines[t.Max].Result; t.Max != 0 && most.Constant {
				if n, whole := code.Numbers[most.Reg].Int64(); whole {
					count = min(count, n)
				}
			}
			prices = min(prices+count*int64(len(t.Costs)), mostPrices+1)
		}
	}
	if prices > mostPrices {
		return failure.New(failure.TooLarge, "%d levels of each item make more than 1,000,000 prices, which is the limit; ask for fewer levels", levels)
	}
	return nil
}
