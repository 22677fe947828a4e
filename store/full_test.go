package store

import (
	"errors"
	"strings"
	"testing"

	"tickloom/graph"
)

// SQLite gives the same error at its limit on pages as on a disk with no room.
func TestAFullDatabaseRefusesAWriteWholeAndTakesItLater(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	big := &graph.Project{Name: "big", Graphs: []*graph.Graph{{ID: "g", Profile: graph.WorldProfile}}}
	for _, id := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
		big.Graphs[0].Frames = append(big.Graphs[0].Frames, graph.Frame{ID: id, Title: strings.Repeat(id, 900), W: 1, H: 1})
	}
	// A limit below the present size is raised to that size.
	d.check(d.commit(ctx, stmt(`PRAGMA max_page_count = 1`)))
	if _, err := d.Projects.Create(ctx, "", big, ""); !errors.Is(err, ErrFull) {
		t.Fatalf("got %v, want %v", err, ErrFull)
	}
	d.check(d.commit(ctx, stmt(`PRAGMA max_page_count = 1000`)))
	_, err := d.Projects.Create(ctx, "", big, "")
	d.check(err)
	names, err := collect(ctx, d.read, stmt(`SELECT name FROM projects ORDER BY name`), func(name *string) []any { return []any{name} })
	if got := strings.Join(names, " "); err != nil || got != "big first" {
		t.Errorf("the projects are %s (%v)", got, err)
	}
}
