package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tickloom": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// The race detector otherwise sleeps for a second at each exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "vary": vary},
	})
}

// exits runs tickloom and checks its status: exits STATUS ARG...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("tickloom", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// vary copies a file with one text replaced: vary FROM TO OLD NEW
func vary(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[2]) {
		ts.Fatalf("%s does not hold %s", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.Replace(text, args[2], args[3], 1)), 0o600))
}

func TestShortened(t *testing.T) {
	for value, want := range map[string]string{
		"15": "15", "0.25": "0.25", "15.01666666666": "15.016666…", "-0.00012345678": "-0.000123456…",
		"1.23456789e309": "1.234567…e309", "1234567890": "1234567890", "e.g. 1.23456789": "e.g. 1.23456789", "": "",
	} {
		if got := shortened(value); got != want {
			t.Errorf("%s: %s, want %s", value, got, want)
		}
	}
}
