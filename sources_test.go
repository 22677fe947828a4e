package tickloom

import (
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryPackageOfTheEnginesIsEmbedded(t *testing.T) {
	checkEmbedded(t, "js", "./cmd/wasm")
	checkEmbedded(t, "wasip1", "./cmd/gamewasm")
}

func checkEmbedded(t *testing.T, system, engine string) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", engine)
	list.Env = append(os.Environ(), "GOOS="+system, "GOARCH=wasm")
	packages, err := list.Output()
	if err != nil || !strings.Contains(string(packages), "tickloom/sim\n") {
		t.Fatalf("go list gave %s (%v)", packages, err)
	}
	for name := range strings.FieldsSeq(string(packages)) {
		folder, ours := strings.CutPrefix(name, "tickloom/")
		if files, _ := fs.Glob(engineSource, folder+"/*.go"); ours && len(files) == 0 {
			t.Errorf("the engine imports %s: add it to the go:embed line", name)
		}
	}
}

func TestTheDigestFollowsCodeAndNotTests(t *testing.T) {
	of := func(code, test string) string {
		return digest(fstest.MapFS{"sim/tick.go": {Data: []byte(code)}, "sim/tick_test.go": {Data: []byte(test)}})
	}
	if of("a", "x") == of("b", "x") || of("a", "x") != of("a", "y") {
		t.Errorf("the digests are %s, %s with other code, and %s with another test", of("a", "x"), of("b", "x"), of("a", "y"))
	}
}
