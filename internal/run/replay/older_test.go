package replay

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// corrected names the rule that makes each of these replays play differently now.
var corrected = map[string]string{
	"workshop":   "a converter uses what arrives on the same tick, and its rate is the pace that it can keep up",
	"dimensions": "generators that make generators follow a polynomial, which is rounded in other places",
}

// The files in testdata/engine1 are the golden replays that version 1 recorded. They are never recorded again.
func TestAWorldThatNoCorrectedRuleTouchesKeepsItsHashes(t *testing.T) {
	paths := must(filepath.Glob("testdata/engine1/*.replay"))
	if len(paths) <= len(corrected) {
		t.Fatalf("of %d replays, none is left to hold", len(paths))
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".replay")
		t.Run(name, func(t *testing.T) {
			r := must(Parse(must(os.ReadFile(path))))
			player, err := verify(t, r)
			parting, parts := errors.AsType[*Parting](err)
			switch rule := corrected[name]; {
			case rule == "" && (err != nil || player.Hashes != len(r.Log)+1):
				t.Errorf("%d hashes agree, and no corrected rule is named: %v", player.Hashes, err)
			case rule != "" && (!parts || !parting.Older):
				t.Errorf("it should part ways under older rules, since %s; got %v", rule, err)
			}
		})
	}
}
