package graph_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"tickloom/graph"
)

// merged merges an offer into p. It checks that the change replays to the same result, and that its inverse takes it back.
func merged(t fataler, p *graph.Project, offer graph.Offer) (*graph.Project, []int, error) {
	t.Helper()
	d := must(graph.NewDocument(p))
	change, unmerged, err := graph.Merge(d, catalogue, offer)
	after := d.Project()
	if size := must(graph.NewDocument(after)).Size(); d.Size() != size {
		t.Fatalf("the size is kept as %d and is %d", d.Size(), size)
	}
	replayed := must(graph.NewDocument(p))
	must(graph.Apply(replayed, nil, change.Edits))
	wantSame(t, replayed.Project(), after)
	must(graph.Apply(d, catalogue, change.Inverse))
	wantSame(t, d.Project(), p)
	var left []int
	for _, u := range unmerged {
		left = append(left, u.Edits...)
	}
	return after, left, err
}

func TestMerge(t *testing.T) {
	const (
		sum     = `"graph": "w", "id": "sum"`
		add     = "[w world]\nsum data.add; a="
		swapped = "[w world]\nx world.resource; name=Gem\ny world.resource; name=Gold\nsum data.add"
		names   = `"names": [{"list": "things", "graph": "w", "id": "x", "names": ["Gold"]}, {"list": "things", "graph": "w", "id": "y", "names": ["Gem"]}]`
		cell    = `{"op": "setCell", "graph": "w", "id": "t", "row": 1, "column": 1, "value": "9",
			"seen": {"was": "1", "row": 1, "rows": [["name", "cost"], ["Farm", "1"], ["Mine", "1"]]}}`
		timeRow = `{"op": "setTable", "graph": "w", "id": "t", "value": [["name"], ["Time"]]}`
		table   = "[w world]\nt data.table\n"
	)
	// now is the project as the offer finds it. It stays so unless want says otherwise.
	for name, c := range map[string]struct{ now, offer, want, left string }{
		"a newer value stays": {now: add + "2", left: "[0]", want: add + "2; b=4", offer: `"edits": [
			{"op": "setValue", ` + sum + `, "port": "a", "value": "3", "seen": {"was": "1"}},
			{"op": "setValue", ` + sum + `, "port": "b", "value": "4", "seen": {"was": null}}]`},
		"a whole offer goes together": {now: add + "2", left: "[0 1]", offer: `"whole": true, "edits": [
			{"op": "setValue", ` + sum + `, "port": "b", "value": "4"}, {"op": "setValue", ` + sum + `, "port": "a", "value": "3", "was": "1"}]`},
		"both set the same": {now: add + "2", offer: `"edits": [{"op": "setValue", ` + sum + `, "port": "a", "value": "2", "seen": {"was": "1"}}]`},
		"an unseen value is not deleted": {now: add + "2", left: "[0]",
			offer: `"edits": [{"op": "removeNode", ` + sum + `, "seen": {"was": {"id": "sum", "type": "data.add"}}}]`},
		"nor is its graph": {now: add + "2", left: "[0]",
			offer: `"edits": [{"op": "removeGraph", "graph": "w", "seen": {"was": {"id": "w", "profile": "world"}}}]`},
		"what is gone needs no deleting or moving": {now: "[w world]",
			offer: `"edits": [{"op": "removeNode", ` + sum + `}, {"op": "moveNode", ` + sum + `, "value": [1, 2]}]`},
		"a twin is not the node": {now: "[w world]\n[f function]\nsum data.add", left: "[0]",
			offer: `"edits": [{"op": "setValue", ` + sum + `, "port": "a", "value": "3", "seen": {"twins": ["f"]}}]`},
		"two names change places": {now: swapped, want: swapped + "; a=Gem - Gold.rate",
			offer: `"edits": [{"op": "setValue", ` + sum + `, "port": "a", "value": "Gold - Gem.rate", "seen": {` + names + `}}]`},
		"a new name that a local hides": {now: "[w world]\nx data.parameter; name=N\nfarm world.generator", left: "[0]",
			offer: `"edits": [{"op": "setValue", "graph": "w", "id": "farm", "port": "cost", "value": "Gold * n", "seen": {` + names + `}}]`},
		"a unit's field": {now: "[w world]\nk world.unitKind; fields=life, ammo\nsum data.add",
			want: "[w world]\nk world.unitKind; fields=life, ammo\nsum data.add; a=unit.life",
			offer: `"edits": [{"op": "setValue", ` + sum + `, "port": "a", "value": "unit.hp",
				"seen": {"names": [{"list": "fields", "graph": "w", "id": "k", "names": ["hp", "ammo"]}]}}]`},
		"a cell that has moved": {now: table + "| rate | name | cost\n| 0 | Hut | 1\n| 0 | Farm | 1\n| 0 | Mine | 1",
			want: table + "| rate | name | cost\n| 0 | Hut | 1\n| 0 | Farm | 9\n| 0 | Mine | 1", offer: `"edits": [` + cell + `]`},
		"a pasted row takes over no name": {now: add + "time\nt data.table\n| name\n| Mine", left: "[0]", offer: `"edits": [` + timeRow + `]`},
		"nor a caller's": {now: "[v world]\nx world.resource; name=Time\n[w function]\nsum data.add; a=Time\nt data.table", left: "[0]",
			offer: `"edits": [` + timeRow + `]`},
		"a name that nothing reads is free": {now: table, want: table + "| name\n| Time", offer: `"edits": [` + timeRow + `]`},
		"a row keeps its name": {now: add + "time\nt data.table\n| name\n| Mine\n| time", want: add + "time\nt data.table\n| name\n| Time",
			offer: `"edits": [` + timeRow + `]`},
		"an undo brings a row back": {now: add + "time\nt data.table", want: add + "time\nt data.table\n| name\n| Time",
			offer: `"whole": true, "edits": [` + timeRow + `]`},
		"a row that has gone": {now: table + "| name | cost\n| Mine | 1", left: "[0]", offer: `"edits": [` + cell + `]`},
		"a row that is brought back": {now: table + "| name | cost\n| Mine | 1", want: table + "| name | cost\n| Mine | 1\n| Farm | 9",
			offer: `"insist": true, "edits": [` + cell + `]`},
	} {
		t.Run(name, func(t *testing.T) {
			var offer graph.Offer
			if err := json.Unmarshal([]byte("{"+c.offer+"}"), &offer); err != nil {
				t.Fatal(err)
			}
			got, left, err := merged(t, sketch(c.now), offer)
			if err != nil || fmt.Sprint(left) != cmp.Or(c.left, "[]") {
				t.Fatalf("left out %v, with the error %v", left, err)
			}
			wantSame(t, got, sketch(cmp.Or(c.want, c.now)))
		})
	}
}

func TestRandomOffersMergeIntoAChangedProject(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seen := sketch(payday + flawed)
		now, _ := edited(t, seen, randomEdit(t, seen, "theirs"))
		offer := graph.Offer{Whole: rapid.Bool().Draw(t, "whole")}
		for i := range 3 {
			for _, e := range randomEdit(t, seen, fmt.Sprint("mine", i)) {
				offer.Edits = append(offer.Edits, graph.Proposal{Edit: e})
			}
		}
		if _, _, err := merged(t, now, offer); err != nil {
			t.Fatal(err)
		}
	})
}
