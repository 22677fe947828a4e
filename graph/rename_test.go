package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"tickloom/graph"
)

// Each sketch has @ where the name stands bare, and # where a formula reads it. Any other use must stay.
func TestRenameRewritesTheUses(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		row  int
	}{
		"formulas, lists, cells and other graphs": {text: `[w world]
			it world.resource; name=@
			reset world.prestige; resets=Gem, @; gain=#.rate + Golden + Gem.gold
			log gameplay.log; message=Gold; value="Gold"
			farms world.generator
			t data.table
			| Name | Currency | cost
			| Farm | @ | 2 * #
			t.rows>farms.rows
			[main idle]
			done gameplay.when; condition=# > 5`},
		"lists of amounts, and not a loot's labels or a description": {text: `[w world]
			it world.resource; name=@
			saw world.recipe; takes=@: 2 * #, Gem; gives=Gem: min(#, 1), @
			chest world.loot
			t data.table
			| name | gives | description
			| Gold | @: # | Gold at last
			t.rows>chest.rows`},
		"a column that is read, though an input has its name": {text: `[w world]
			it world.resource; name=@
			farms world.generator; cost=row.section
			t data.table
			| name | section
			| Farm | 2 * #
			t.rows>farms.rows`},
		"not for a loot's label": {row: 1, text: `[w world]
			gold world.resource; name=Gold; cap=Gold
			chest world.loot
			it data.table
			| name
			| @
			it.rows>chest.rows`},
		"beside a loot's row of that name": {text: `[w world]
			it world.resource; name=@; cap=Drops[Gold].weight + #
			chest world.loot
			t data.table; name=Drops
			| name | gives
			| Gold | @
			t.rows>chest.rows`},
		"a table's row": {row: 1, text: `[w world]
			it data.table
			| cost | name
			| 1 | @
			| #.owned | Mine`},
		"not a plain table's row of the same name": {text: `[w world]
			it world.resource; name=@; cap=Sells[Gold].at * # + Levels[#].cap
			pay gameplay.change; resource=@, Sells[Gold].pays
			t data.table; name=Sells
			| name | at
			| Gold | 8`},
		"a plain table's row, and not its namesakes": {row: 1, text: `[w world]
			gold world.resource; name=Gold; cap=Sells[#].at * Gold + Buys[Gold].at
			pay gameplay.change; resource=Gold, Sells[#].pays
			it data.table; name=Sells
			| name | at
			| @ | 8
			other data.table; name=Buys
			| name | at
			| Gold | 9`},
		"a table that is read by row": {text: `[w world]
			pay gameplay.change; resource=#[Stage].drop; amount=#[1].hp + lookup(#, row.gold, item.gold)
			it data.table; name=@`},
		"not another world's own name": {text: `[w world]
			it world.resource; name=@; cap=#
			[other world]
			own world.resource; name=Gold; cap=Gold
			[main idle]
			make idle.makeWorld; worldGraph=other
			done gameplay.when; condition=Gold > 5`},
		"a parameter in every graph": {text: `[w world]
			it data.parameter; name=@
			[other world]
			use data.add; a=#`},
		"not for a copy": {text: `[w world]
			first world.resource; name=Gold; cap=Gold
			it world.resource; name=@`},
	} {
		t.Run(name, func(t *testing.T) {
			before := sketch(strings.NewReplacer("@", "Gold", "#", "GOLD").Replace(c.text))
			got, err := edited(t, before, parseEdits(fmt.Sprintf(`{"op": "rename", "graph": "w", "id": "it", "row": %d, "value": "Old coin"}`, c.row)))
			if err != nil {
				t.Fatal(err)
			}
			wantSame(t, got, sketch(strings.NewReplacer("@", "Old coin", "#", "[Old coin]").Replace(c.text)))
		})
	}
}

func TestRenamingAParameterRewritesScenarios(t *testing.T) {
	p := sketch("[main idle]\nit data.parameter; name=Bot")
	p.Scenarios = []graph.Scenario{{Name: "Keen", Values: map[string]string{"bot": "1", "Other": "2"}}}
	got := must(edited(t, p, parseEdits(`{"op": "rename", "graph": "main", "id": "it", "value": "Robot"}`)))
	if values := fmt.Sprint(got.Scenarios[0].Values); values != "map[Other:2 Robot:1]" {
		t.Error(values)
	}
}

func TestRenameDoesNotMergeTwoNames(t *testing.T) {
	p := sketch("[w world]\nit world.resource; name=Gold\ngem world.resource; name=Gem; cap=Gold")
	_, err := edited(t, p, parseEdits(`{"op": "rename", "graph": "w", "id": "it", "value": "gem"}`))
	wantError(t, err, `something else is already named "gem"`)
}

func TestRenameDoesNotLetALocalNameCaptureAUse(t *testing.T) {
	p := sketch("[w world]\nit data.parameter; name=Base\nfarm world.generator; cost=Base * n")
	_, err := edited(t, p, parseEdits(`{"op": "rename", "graph": "w", "id": "it", "value": "N"}`))
	wantError(t, err, `"N" means something else in a formula`)
}

// Each sketch has @ where the field's name must change. The list is then as the edit gives it.
func TestRenamingAFieldRewritesItsUses(t *testing.T) {
	for name, c := range map[string]struct{ old, text string }{
		"formulas, writes, the bar and other graphs": {"hp", `[w world]
			it world.unitKind; fields=@ = 5, foe: ref; health=@
			hit gameplay.addToField; field=@; amount=-unit.@ + unit.foe.@ + hp + row.hp + unit.hps
			log gameplay.log; message=hp; value="unit.hp"
			[f function]
			sum data.add; a=Boss.@`},
		"not a thing's field": {"price", "[w world]\nit world.unitKind; fields=@\nsum data.add; a=unit.@ + Farm.price"},
		"not a vector's":      {"x", "[w world]\nit world.unitKind; fields=@\nsum data.add; a=unit.@ + unit.pos.x"},
		"not while another kind has it": {"hp", `[w world]
			it world.unitKind; fields=@; health=@
			other world.unitKind; fields=hp; health=hp
			sum data.add; a=unit.hp`},
		"not in another world that has it": {"hp", `[w world]
			it world.unitKind; fields=@
			sum data.add; a=unit.@
			[other world]
			own world.unitKind; fields=hp
			sum data.add; a=unit.hp`},
	} {
		t.Run(name, func(t *testing.T) {
			want := sketch(strings.ReplaceAll(c.text, "@", "life"))
			got, err := edited(t, sketch(strings.ReplaceAll(c.text, "@", c.old)), renameFields(want.Graphs[0].Nodes[0].Values["fields"]))
			if err != nil {
				t.Fatal(err)
			}
			wantSame(t, got, want)
		})
	}
}

func renameFields(list string) []graph.Edit {
	return parseEdits(fmt.Sprintf(`{"op": "rename", "graph": "w", "id": "it", "port": "fields", "value": %q}`, list))
}

func TestOtherChangesToFieldsRewriteNothing(t *testing.T) {
	const text = "[w world]\nit world.unitKind; fields=%s\nsum data.add; a=unit.hp + unit.ammo"
	p := sketch(fmt.Sprintf(text, "hp, ammo"))
	for _, list := range []string{"ammo, hp", "ammo", "speed, hp, ammo", "home: vec, ammo"} {
		wantSame(t, must(edited(t, p, renameFields(list))), sketch(fmt.Sprintf(text, list)))
	}
	for list, want := range map[string]string{"hit points, ammo": "one word", "Owner, ammo": "every unit already has"} {
		_, err := edited(t, p, renameFields(list))
		wantError(t, err, want)
	}
}

func TestRenameDoesNotTakeOverAName(t *testing.T) {
	const world = "[w world]\ngold world.resource; name=Gold\n"
	for _, c := range []struct {
		graph, text, name string
		refused           bool
	}{
		{"w", world + "it world.resource; name=Wood\nsum data.add; a=2 * time", "Time", true},
		{"w", world + "it data.formula\n[main idle]\nsum data.add; a=TICK", "tick", true},
		{"main", world + "sum data.add; a=seats\n[main idle]\nit data.parameter; name=Base", "Seats", true},
		{"f", world + "[f function]\nit data.variable; name=Spare\nsum data.add; a=Gold", "Gold", true},
		{"w", world + "it world.resource; name=Wood\nsum data.add; a=Goal.time + tick", "Time", false},
		{"w", world + "it world.resource; name=Wood\n[other world]\nsum data.add; a=time", "Time", false},
		{"w", world + "it world.resource; name=Wood\nsum data.add; a=Missing", "Missing", false},
	} {
		_, err := edited(t, sketch(c.text), parseEdits(fmt.Sprintf(`{"op": "rename", "graph": %q, "id": "it", "value": %q}`, c.graph, c.name)))
		if c.refused {
			wantError(t, err, "already means something else, which Add reads")
		} else if err != nil {
			t.Errorf("%s: %v", c.text, err)
		}
	}
}

func TestGraphsHaveNamesOfTheirOwn(t *testing.T) {
	p := sketch("[a world]\n[b world]\n[c function]")
	p.Graphs[0].Name, p.Graphs[1].Name, p.Graphs[2].Name = "Twin", "Twin", "Function 1"
	_, err := edited(t, p, parseEdits(`{"op": "renameGraph", "graph": "c", "value": "twin"}`))
	wantError(t, err, `already a graph named "twin"`)
	// edited also undoes each, which must give a file's twins back.
	for edit, want := range map[string]string{
		`{"op": "renameGraph", "graph": "c", "value": "FUNCTION 1"}`:                            "Twin,Twin,FUNCTION 1,,",
		`{"op": "renameGraph", "graph": "a", "value": "Other"}`:                                 "Other,Twin,Function 1,,",
		`{"op": "removeGraph", "graph": "a"}`:                                                   "Twin,Function 1,,",
		`{"op": "addGraph", "value": {"id": "d", "name": "Function 1", "profile": "function"}}`: "Twin,Twin,Function 1,,Function 2,",
	} {
		got := ""
		for _, g := range must(edited(t, p, parseEdits(edit))).Graphs {
			got += g.Name + ","
		}
		if got != want {
			t.Errorf("%s gave %s", edit, got)
		}
	}
}
