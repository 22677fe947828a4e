package reason_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"tickloom/graph/reason"
)

func TestASentenceAndItsArgumentsComeFromOneDeclaration(t *testing.T) {
	clash := reason.Declare("clash", "{name:.3q} is taken by {other}, { } {name}{hint}")
	taken := clash.With("Göld", reason.Node("", "a"), reason.Hint(""))
	const other = `"other":{"at":[%d,%d],"id":"a","kind":"node"}`
	for _, c := range []struct {
		got           reason.Reason
		code          reason.Code
		message, args string
	}{
		{taken, "clash", `"Göl" is taken by node "a", { } Göld`, `{"name":"Göld",` + fmt.Sprintf(other, 18, 26) + `}`},
		{reason.Phrase("no{hint}", reason.Hint("Gold")), "", `no; did you mean "Gold"?`, `{"hint":"Gold"}`},
		{reason.Phrase("{text:.1s}", strings.Repeat("é", 999)), "", "é", `{"text":"` + strings.Repeat("é", 200) + `"}`},
		{reason.Join(reason.Phrase("é {line}: ", 7), taken), "clash", "é 7: " + taken.Message, `{"line":7,"name":"Göld",` + fmt.Sprintf(other, 23, 31) + `}`},
		{reason.Of(fmt.Errorf("é: %w, sadly", taken)), "clash", "é: " + taken.Message + ", sadly", `{"name":"Göld",` + fmt.Sprintf(other, 21, 29) + `}`},
		{reason.Of(errors.New("odd")), reason.Other, "odd", `{}`},
		{reason.Declare("outer", "no: {cause}").With(errors.New("odd")), "outer", "no: odd", `{"cause":{"args":{},"at":[4,7],"code":"other","kind":"cause"}}`},
	} {
		args, err := json.Marshal(c.got.Args)
		if err != nil || c.got.Code != c.code || c.got.Message != c.message || string(args) != c.args {
			t.Errorf("got %q %q %s (%v), want %q %q %s", c.got.Code, c.got.Message, args, err, c.code, c.message, c.args)
		}
		var read reason.Args
		if err := json.Unmarshal(args, &read); err != nil || read != c.got.Args {
			t.Errorf("%s was read back as %v (%v)", args, read, err)
		}
	}
}
