package httpx

import (
	"io/fs"
	"os"
	"regexp"
	"testing"

	"tickloom/internal/failure"
)

var scripts = os.DirFS("../../../static/js")

func TestEachCodeThatScriptsNameIsOneThatTheServerGives(t *testing.T) {
	script, err := fs.ReadFile(scripts, "document/codes.js")
	if err != nil {
		t.Fatal(err)
	}
	table := regexp.MustCompile(`(?s)export const Code = .*?\}\);`).Find(script)
	named := regexp.MustCompile(`"(.*)"`).FindAllSubmatch(table, -1)
	if len(named) == 0 {
		t.Fatal("codes.js has no table of codes")
	}
	for _, code := range named {
		if statuses[failure.Code(code[1])] == 0 {
			t.Errorf("codes.js names the code %s, which the server does not give", code[0])
		}
	}
}

func TestScriptsTellErrorsApartOnlyByTheCodesInTheirTable(t *testing.T) {
	// A keyboard's codes start with a capital.
	bypass := regexp.MustCompile(`\b(code|reason|message) [!=]== "[a-z]|\.(test|exec)\([\w.?]*\bmessage\)|\bmessage\??\.(includes|match|startsWith|endsWith)\(`)
	err := fs.WalkDir(scripts, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		script, err := fs.ReadFile(scripts, path)
		if found := bypass.Find(script); found != nil {
			t.Errorf("%s has %s; compare with a code from document/codes.js", path, found)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
