// Command import measures reading a sheet into a table, at 1,000 rows and at 10,000.
package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"log"
	"slices"
	"time"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/graph/sheet"
	"tickloom/graph/sheet/workbook"
	"tickloom/internal/intake"
)

const rounds = 5

func main() {
	log.SetFlags(0)
	fmt.Printf("\nimport: a sheet of eight columns over a table of the same size, the median of %d\n", rounds)
	for _, kind := range []string{"csv", "xlsx"} {
		var small time.Duration
		for _, rows := range []int{graph.MaxTableRows / 10, graph.MaxTableRows} {
			took, err := measure(kind, rows)
			if err != nil {
				log.Fatal("import: ", err)
			}
			if small == 0 {
				small = took
			}
			fmt.Printf("  %-4s %5d rows: %4d ms (%.1fx the time at 1,000)\n", kind, rows, took.Milliseconds(), float64(took)/float64(small))
		}
	}
}

// cells is a sheet as a studio keeps it. Each draft has other prices.
func cells(rows, draft int) [][]string {
	table := [][]string{{"ID", "Title", "Base cost", "Growth", "Income", "Cycle", "Tier", "Notes"}}
	for i := range rows {
		table = append(table, []string{
			fmt.Sprint("b", i), fmt.Sprint("Building ", i), fmt.Sprintf("$%d.50", 10*i+draft), fmt.Sprint(7+i%9, "%"),
			fmt.Sprintf("%d.5 million", i+1), fmt.Sprint(1+i%59, " sec"), fmt.Sprint(i % 7), "Checked against the second draft",
		})
	}
	return table
}

func fileOf(kind string, rows [][]string) ([]byte, error) {
	if kind == "xlsx" {
		return workbook.Write([]workbook.Tab{{Name: "Shop", Rows: rows}})
	}
	var file bytes.Buffer
	err := csv.NewWriter(&file).WriteAll(rows)
	return file.Bytes(), err
}

func measure(kind string, rows int) (time.Duration, error) {
	project, err := examples.Starter.Project()
	if err != nil {
		return 0, err
	}
	world := project.Graphs[1]
	table := intake.Table{Project: project, Graph: world, Node: &graph.Node{ID: "shop", Type: "data.table"}}
	world.Nodes = append(world.Nodes, table.Node)
	world.Wires = append(world.Wires, graph.Wire{From: graph.Endpoint{Node: "shop", Port: "rows"}, To: graph.Endpoint{Node: "mine", Port: "rows"}})
	var times []time.Duration
	for draft := range rounds + 1 {
		content, err := fileOf(kind, cells(rows, draft))
		if err != nil {
			return 0, err
		}
		started := time.Now()
		file, err := intake.Open("shop."+kind, content, sheet.Answers{})
		if err != nil {
			return 0, err
		}
		reading, err := table.Read(file.Sheets[0], intake.Choices{})
		if err != nil {
			return 0, err
		}
		// The first draft only fills the table.
		if table.Apply(reading); draft == 0 {
			continue
		}
		if times = append(times, time.Since(started)); reading.Changes.Count != rows {
			return 0, fmt.Errorf("%d cells differ, not %d", reading.Changes.Count, rows)
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
