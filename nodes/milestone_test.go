package nodes_test

import (
	"fmt"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

func TestAMilestonesTarget(t *testing.T) {
	const world = "gold: resource name=Gold\npace: parameter name=Pace | value=1\n"
	table := func(rows, card string) string {
		return "t: table name=T | rows=" + rows + "\nm: milestone " + card + "\nt.rows -> m.rows"
	}
	for text, want := range map[string]string{
		"m: milestone name=A":                                                   "",
		"m: milestone name=A | target=2min":                                     "A 7200",
		"m: milestone name=A | target=Pace * 1s":                                "A 180",
		"m: milestone name=A | target=3 - Pace":                                 "",
		"p: player name=P\nm: milestone name=A | target=1 | clock=played":       "A 60 played",
		"s: seats count=2\nm: milestone name=A | target=1 | perSeat=true":       "A[1] 60, A[2] 60",
		table("name,target/A,1min/B,/C,10", ""):                                 "A 3600, C 600",
		table("name,target/A,Pace", ""):                                         "A 180",
		table("name,step/A,1/B,2", "target=row.step * 1s"):                      "A 60, B 120",
		table("name,target/A,1s/B,T[1].target + 2", ""):                         "A 60, B 180",
		table("name,target/A,100/B,0", "when=Gold >= row.target"):               "",
		table("name,target/A,100", "when=Gold >= row.target | target=5"):        "A 300",
		table("name,target,clock/A,day 3,sundial/B,soon,", ""):                  "",
		table("name,target,clock/A,1,played/B,2,", "") + "\np: player name=You": "A 60 played, B 120",
		table("name,target/A,early-game/B,Gold * 2/C,Pace >= 3/D,true", ""):     "",
		table("name,step,target/A,2,row.step * Pace", ""):                       "A 360",
		table("name,step,target/A,2,T[1].step + 1", ""):                         "A 180",
		table("name,target/A,Pace > 1 ? 2 : 4", ""):                             "A 120",
		table("name,target/A,1h/B,soon", ""):                                    `"soon"`,
		"m: milestone name=A | target=Gold":                                     "only from numbers and parameters",
		"m: milestone name=A | target=0":                                        "above",
		"m: milestone name=A | target=1h | clock=played":                        "this world has none",
	} {
		program, err := nodes.Compile(sketch.Project(world + text))
		if err != nil {
			if want == "" || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v, want %q", text, err, want)
			}
			continue
		}
		session, err := sim.NewSession(t.Context(), program, sim.Options{Parameters: map[string]string{"Pace": "3"}})
		if err != nil {
			t.Fatal(err)
		}
		var outline view.Outline
		session.Outline(&outline)
		var got []string
		for _, target := range outline.Targets {
			got = append(got, fmt.Sprint(target.Name, " ", target.Ticks, map[bool]string{true: " played"}[target.Played]))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}
