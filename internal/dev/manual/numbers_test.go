package manual

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

const second = 60 // ticks

// An example is a passage of the guide, with the project that it describes.
type example struct {
	// says is the passage, with {Name} for each value, record or milestone's tick that the run gives.
	says  string
	ticks int64
	world string
}

var blank = regexp.MustCompile(`\{[^}]+\}`)

func TestTheGuidesNumbersAreTheEngines(t *testing.T) {
	for page, examples := range map[string][]example{
		"bot.md": bot, "economy.md": economy, "flows.md": flows, "people.md": people, "running.md": running, "tables.md": tables, "units.md": units,
	} {
		for _, e := range examples {
			if !blank.MatchString(e.says) {
				t.Errorf("%q has no number to check", e.says)
			}
			state := e.run(t)
			says(t, page, blank.ReplaceAllStringFunc(e.says, func(name string) string { return result(state, strings.Trim(name, "{}")) }))
		}
	}
}

// says looks for a passage in a page of the guide, as whole words, so that 15 is not found in 150 or 15.5.
func says(t *testing.T, page, passage string) {
	t.Helper()
	text := strings.Join(strings.Fields(read(t, "docs/guide/"+page)), " ")
	if !regexp.MustCompile(`(^| )` + regexp.QuoteMeta(passage) + `[.,]?( |$)`).MatchString(text) {
		t.Errorf("%s should say: %s", page, passage)
	}
}

func (e example) run(t *testing.T) sim.State {
	t.Helper()
	program, err := nodes.Compile(sketch.Project(e.world))
	if err != nil {
		t.Fatalf("%s: %v", e.says, err)
	}
	session, err := sim.NewSession(t.Context(), program, sim.Options{})
	if err != nil {
		t.Fatalf("%s: %v", e.says, err)
	}
	session.Run(sim.Limit{Ticks: e.ticks})
	state := session.State()
	if state.Error != nil {
		t.Fatalf("%s: %v", e.says, state.Error)
	}
	return state
}

func result(state sim.State, name string) string {
	if tick, reached := state.Milestones[name]; reached {
		return withCommas(strconv.FormatInt(tick, 10))
	}
	if record, noted := state.Records[name]; noted {
		return withCommas(record)
	}
	return withCommas(state.Values[name])
}

func withCommas(number string) string {
	whole, _, _ := strings.Cut(number, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}
