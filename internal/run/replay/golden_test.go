package replay

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tickloom/examples"
)

var update = flag.Bool("update", false, "record the golden replays again")

const advice = "if that is meant, run make replays; see docs/internals/engine.md"

// lighter keeps the largest examples quick under emulation. The others run their first scenario.
var lighter = map[string]map[string]string{"gatherers": {"gatherers": "1500"}}

func allExamples() []examples.Example { return append(examples.All(), examples.Starter) }

func goldenPath(example examples.Example) string {
	return filepath.Join("testdata", example.ID+".replay")
}

func readGolden(t *testing.T, example examples.Example) *Replay {
	file, err := os.ReadFile(goldenPath(example))
	if err != nil {
		t.Fatalf("the example has no golden replay; run make replays: %v", err)
	}
	return must(Parse(file))
}

// The replays hold their own projects. This holds each example, as it is now, to the same hashes.
func TestEachExampleHasItsGoldenReplay(t *testing.T) {
	var wanted []string
	for _, example := range allExamples() {
		wanted = append(wanted, goldenPath(example))
		t.Run(example.ID, func(t *testing.T) {
			project := must(example.Project())
			if *update {
				parameters := lighter[example.ID]
				if parameters == nil && len(project.Scenarios) > 0 {
					parameters = project.Scenarios[0].Values
				}
				r := record(project, parameters, 7)
				if err := os.WriteFile(goldenPath(example), r.improvise(24).Encode(), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			golden := readGolden(t, example)
			golden.Project = project
			if _, err := verify(t, golden); err != nil {
				t.Errorf("%v\n%s", err, advice)
			}
		})
	}
	for _, path := range must(filepath.Glob("testdata/*.replay")) {
		if !slices.Contains(wanted, path) {
			t.Errorf("%s belongs to no example; run make replays", path)
		}
	}
}

// make test-targets runs this on 386, arm64 and wasm too.
func TestGoldenReplaysHoldEverywhere(t *testing.T) {
	for _, example := range allExamples() {
		t.Run(example.ID, func(t *testing.T) {
			golden := readGolden(t, example)
			player, err := verify(t, golden)
			if err != nil {
				t.Fatalf("%v\n%s", err, advice)
			}
			if player.Hashes != len(golden.Log)+1 || golden.End.Ticks < 60 {
				t.Errorf("only %d hashes of %d were checked, over %d ticks", player.Hashes, len(golden.Log)+1, golden.End.Ticks)
			}
		})
	}
}
