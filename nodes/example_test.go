package nodes_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A game loads a project, steps it once a frame, and reads it.
func Example() {
	project := must(graph.Parse(must(os.ReadFile("testdata/mine.json"))))
	program := must(nodes.Compile(project))
	session := must(sim.NewSession(context.Background(), program, sim.Options{Seed: 1}))
	for range 7500 { // frames of 20 ms
		for left, done := 20*time.Millisecond, false; !done; {
			left, done = session.Advance(left)
		}
	}
	state := session.State()
	fmt.Println(state.Ticks, state.Values["Gold"])
	// Output: 9000 15
}

func TestTheManualShowsTheExample(t *testing.T) {
	_, body, _ := strings.Cut(string(must(os.ReadFile("example_test.go"))), "func Example() {")
	body, _, _ = strings.Cut(body, "\n}")
	want := "```go" + strings.ReplaceAll(body, "\n\t", "\n") + "\n```"
	if !strings.Contains(string(must(os.ReadFile("../docs/reference/go.md"))), want) {
		t.Errorf("docs/reference/go.md should hold:\n%s", want)
	}
}
