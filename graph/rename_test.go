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
		"a table's row": {row: 1, text: `[w world]
			it data.table
			| cost | name
			| 1 | @
			| #.owned | Mine`},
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
