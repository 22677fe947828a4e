package limits

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
)

// The caps on each process. Past either, the system ends it.
const (
	capMegabytes = 1024
	capSeconds   = 15
)

// lines repeats a line, in which $i counts from 1 and $h is one less.
func lines(count int, line string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("$i", fmt.Sprint(i+1), "$h", fmt.Sprint(i)).Replace(line) + "\n")
	}
	return text.String()
}

func drawn(text string) func() []byte { return func() []byte { return sketch.Project(text).Encode() } }

// filled is a project whose list of nodes has a piece repeated in it, for 8 MB.
func filled(before, piece, after string) func() []byte {
	return func() []byte {
		return []byte(`{"graphs": [{"id": "m", "profile": "idle", "nodes": [` + before +
			strings.Repeat(piece, (8<<20)/len(piece)) + after + `]}]}`)
	}
}

const (
	ants    = "k: unitKind name=Ant | fields=hp, home: vec\ns: start\n"
	formula = `{"id": "f", "type": "data.formula", "values": {"formula": "`
	table   = `{"id": "t", "type": "data.table", "table": [`
)

// doubling is a function that calls another twice, forty deep.
var doubling = "s: start\nc: call function=f40\ns -> c\nfunction f0\ni: input\no: output\ni -> o\n" +
	lines(40, "function f$i\ni: input\na: call function=f$h\nb: call function=f$h\no: output\ni -> a -> b -> o")

var cases = []struct {
	name string
	file func() []byte
	want string
}{
	{"file", func() []byte { return bytes.Repeat(filled("", " ", "")(), 4) }, "at most 32 MB"},
	{"nodes", filled("", `{"id":"n","type":"t"},`, "{}"), "at most 50,000 nodes"},
	{"rows", filled(table, `[],`, "[]]}"), "at most 10,000 rows"},
	{"columns", filled(table+"[", "0,", "0]]}"), "at most 1,000 columns"},
	{"graphs", filled("", `]},{"id":"g","nodes":[`, ""), "at most 50,000 graphs"},
	{"characters", filled(formula, "1+", `1"}}`), "the limit is 10,000"},
	{"levels", drawn("f: formula formula=" + strings.Repeat("(", 4000) + "1" + strings.Repeat(")", 4000)), "200 levels"},
	{"names", filled(`{"id": "b", "type": "gameplay.buy", "values": {"item": "`, "a,", `a"}}`), "at most 1 MB"},
	{"functions expanded", drawn(doubling), "at most 4,000,000 parts"},
	{"tables expanded", drawn("t: table rows=cap" + strings.Repeat("/1", 10_000) + "\n" + lines(500, "r$i: resource\nt.rows -> r$i.rows")), "at most 4,000,000 parts"},
	{"formulas expanded", drawn("t: table rows=name" + strings.ReplaceAll(lines(10_000, "/R$i"), "\n", "") +
		"\nr: resource cap=time" + strings.Repeat("+time", 1900) + "\nt.rows -> r.rows"), "at most 4,000,000 parts"},
	{"units", drawn(ants + "p: spawn kind=Ant | count=2e9\ns -> p"), "1,000,000 units"},
	{"units that breed", drawn(ants + "p: spawn kind=Ant | count=1000\nt: tick\ne: eachUnit kind=Ant\nq: spawn kind=Ant | count=1e6\ns -> p\nt -> e.body -> q"), "1,000,000 units"},
	{"waiting flows", drawn("e: every seconds=1e-6\nw: wait seconds=1d\ne -> w"), "10,000 flows"},
	{"budget", drawn("s: start\nw: while condition=true\nl: log message=again\ns -> w.body -> l"), "more than 10,000,000"},
	{"budget of writes", drawn(ants + "v: variable name=V\np: spawn kind=Ant | count=1000\ne: eachUnit kind=Ant\nr: repeat count=1e6\na: addToVariable variable=V | amount=1\n" +
		"s -> p -> e.body -> r.body -> a"), "more than 10,000,000"},
	{"computing", drawn("v: variable name=V | initial=2\ns: start\nw: while condition=true\na: set variable=V | value=2 + ln(V) ^ 1.5 / 7\ns -> w.body -> a"), "too much computing"},
	{"signals", drawn("s: start\no: onSignal name=A\na: signal name=A\nb: signal name=A\ns -> a -> b\no -> a"), "1,000,000 signals"},
}

// build makes the binary anew, since one with the race detector reserves more memory than any cap allows.
func build(t *testing.T) string {
	binary := filepath.Join(t.TempDir(), "tickloom")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "tickloom/cmd/tickloom").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// runCapped runs a project, and gives the exit status and all that was printed.
func runCapped(t *testing.T, binary string, megabytes int, file []byte) (status int, output string) {
	path := filepath.Join(t.TempDir(), "project.json")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	script := fmt.Sprintf(`ulimit -d %d && ulimit -t %d && exec "$@"`, megabytes<<10, capSeconds)
	command := exec.CommandContext(t.Context(), "sh", "-c", script, "sh", binary, "run", path, "--ticks", "10")
	// Each thread's stack counts toward the cap, so their number must not depend on the machine.
	command.Env = append(os.Environ(), "GOMAXPROCS=2")
	out, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), string(out)
}

func TestEachLimitRefusesByNameUnderTheCaps(t *testing.T) {
	binary := build(t)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if status, output := runCapped(t, binary, capMegabytes, c.file()); status != 1 || !strings.Contains(output, c.want) {
				t.Errorf("want status 1 and %q, got %d and\n%.600s", c.want, status, output)
			}
		})
	}
	t.Run("the cap is real", func(t *testing.T) {
		const low = 400
		wide := strings.Replace(ants, "hp, ", strings.ReplaceAll(lines(60, "f$i,"), "\n", ""), 1)
		for count, want := range map[string]int{"1000": 0, "1e6": 2} {
			if status, output := runCapped(t, binary, low, drawn(wide+"p: spawn kind=Ant | count="+count+"\ns -> p")()); status != want {
				t.Errorf("%s units of 500 bytes in %d MB: want status %d, got %d and\n%.600s", count, low, want, status, output)
			}
		}
	})
}
