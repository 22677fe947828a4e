package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// printSummary prints the end of a run for a person to read.
func printSummary(out io.Writer, session *sim.Session) error {
	state := session.State()
	var run view.Run
	session.Inspect(&run)

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	section := func(title string, rows [][]string) {
		if len(rows) > 0 {
			fmt.Fprintf(table, "\n%s\n", title)
		}
		for _, row := range rows {
			for i, cell := range row {
				row[i] = printable(cell)
			}
			fmt.Fprintf(table, "  %s\n", strings.TrimRight(strings.Join(row, "\t"), "\t"))
		}
	}
	status := string(state.Status)
	if state.Status == sim.Running {
		status = "is still going"
	}
	fmt.Fprintf(table, "The run %s at tick %d (%s). Hash: %s\n", status, state.Ticks, worldTime(state.Ticks), state.Hash)
	var outline view.Outline
	if session.Outline(&outline); outline.Stepped != nil {
		fmt.Fprintf(table, "Ticks were not skipped, because of graph %q, node %q: %s.\n", outline.Stepped.Graph, outline.Stepped.Node, printable(outline.Stepped.Reason))
		if outline.Stepped.Drifting {
			fmt.Fprintln(table, "A Precision node in the world would let it skip, within a tolerance.")
		}
	}
	section("Values", valueRows(state.Values))
	section("Records", valueRows(state.Records))
	section("Milestones", milestoneRows(run.Milestones))
	if len(run.Shop)+len(run.Layers) > 0 {
		section("Longest waits", waitRows(run.Gaps))
	}
	section("The bot is saving for", savingRows(outline.Saving, state.Ticks))
	section("Never bought", unboughtRows(outline.Unbought))
	section("Log", logRows(run.Log))
	return table.Flush()
}

func valueRows(values map[string]string) (rows [][]string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		rows = append(rows, []string{name, shortened(values[name])})
	}
	return rows
}

func milestoneRows(milestones []view.Milestone) (rows [][]string) {
	var unreached [][]string
	slices.SortStableFunc(milestones, func(a, b view.Milestone) int { return cmp.Compare(a.Tick, b.Tick) })
	var ticks []int64
	for _, m := range milestones {
		if m.Reached {
			ticks = append(ticks, m.Tick)
		}
	}
	for _, m := range milestones {
		if m.Reached {
			rows = append(rows, []string{m.Name, worldTime(m.Tick, ticks...), fmt.Sprintf("tick %d", m.Tick), timePlayed(m.Played)})
		} else {
			unreached = append(unreached, []string{m.Name, "not reached"})
		}
	}
	return append(rows, unreached...)
}

func waitRows(gaps []view.Gap) (rows [][]string) {
	var starts, lengths []int64
	for _, gap := range gaps {
		starts, lengths = append(starts, gap.From), append(lengths, gap.To-gap.From)
	}
	for _, gap := range gaps {
		end := "to the end"
		if gap.EndedBy != "" {
			end = "for " + gap.EndedBy
		} else if gap.For != "" {
			end += ", saving for " + gap.For
		}
		rows = append(rows, []string{worldTime(gap.To-gap.From, lengths...), "from " + worldTime(gap.From, starts...), end, timePlayed(gap.Played)})
	}
	return rows
}

// timePlayed is empty for a world with no Player.
func timePlayed(ticks *int64) string {
	if ticks == nil {
		return ""
	}
	return worldTime(*ticks) + " played"
}

func logRows(lines []view.Line) (rows [][]string) {
	for _, line := range lines {
		rows = append(rows, []string{fmt.Sprintf("tick %d", line.Tick), line.Message, shortened(line.Value)})
	}
	return rows
}

// shortened cuts a number to six decimals, counted from the first that is not zero, and marks the cut.
// Other text stays as it is.
func shortened(value string) string {
	if _, err := num.Parse(value); err != nil {
		return value
	}
	digits, exponent := value, ""
	if at := strings.IndexByte(value, 'e'); at >= 0 {
		digits, exponent = value[:at], value[at:]
	}
	point := strings.IndexByte(digits, '.')
	end := max(point+1, strings.IndexAny(digits, "123456789")) + 6
	if point < 0 || end >= len(digits) {
		return value
	}
	return digits[:end] + "…" + exponent
}

// printable quotes text that a terminal would take for commands.
func printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
