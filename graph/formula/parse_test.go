package formula

import (
	"os"
	"strings"
	"testing"
)

func eachCase(t testing.TB, file string, check func(src, want string)) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		src, want, ok := strings.Cut(line, " ⇒ ")
		if !ok {
			t.Fatalf("%s: no ⇒ in %q", file, line)
		}
		check(src, want)
	}
}

func tree(e *Expr) string {
	head := e.Text
	switch e.Kind {
	case Literal:
		return e.Value.String()
	case Bool:
		return head + ":" + e.Value.String()
	case Name:
		return "[" + head + "]"
	case Field:
		head = "." + head
	case Index:
		head = "index"
	case Call:
		head += ":"
	}
	for _, arg := range e.Args {
		head += " " + tree(arg)
	}
	return "(" + head + ")"
}

// checkSpans fails unless the text under each Expr parses to that Expr.
func checkSpans(t *testing.T, src string, e *Expr) {
	if part, err := Parse(src[e.Start:e.End]); err != nil || tree(part) != tree(e) {
		t.Errorf("%s: %s spans %q", src, tree(e), src[e.Start:e.End])
	}
	for _, arg := range e.Args {
		checkSpans(t, src, arg)
	}
}

func TestSyntax(t *testing.T) {
	eachCase(t, "syntax.txt", func(src, want string) {
		for _, typed := range []string{src, "\ufeff\u00a0" + src + "\t\r\n"} {
			e, err := Parse(typed)
			if err != nil {
				t.Errorf("%q: %v", typed, err)
				continue
			}
			if got := tree(e); got != want {
				t.Errorf("%q: %s, want %s", typed, got, want)
			}
			checkSpans(t, typed, e)
		}
	})
}

func TestMistakes(t *testing.T) {
	eachCase(t, "mistakes.txt", func(marked, want string) {
		src := strings.NewReplacer("«", "", "»", "").Replace(marked)
		e, err := Parse(src)
		if err == nil {
			t.Errorf("%s: parsed as %s", src, tree(e))
			return
		}
		got := src[:err.Start] + "«" + src[err.Start:err.End] + "»" + src[err.End:]
		if got != marked || !strings.Contains(err.Message, want) {
			t.Errorf("%s ⇒ %s, want %s ⇒ %s", got, err.Message, marked, want)
		}
	})
}

func TestLimits(t *testing.T) {
	for _, level := range [][2]string{{"(", ")"}, {"abs(", ")"}, {"-", ""}, {"not ", ""}, {"2^", ""}, {"a[", "]"}, {"1+2*(", ")"}} {
		nest := func(n int) string { return strings.Repeat(level[0], n) + "1" + strings.Repeat(level[1], n) }
		if _, err := Parse(nest(MaxDepth)); err != nil {
			t.Errorf("200 of %s: %v", level[0], err)
		}
		if _, err := Parse(nest(MaxDepth + 1)); err == nil || !strings.Contains(err.Message, "200 levels") {
			t.Errorf("201 of %s: %v", level[0], err)
		}
	}
	flat := strings.Repeat("金+", MaxLength/2-1) + "10"
	if _, err := Parse(flat); err != nil {
		t.Errorf("a flat sum of 10,000 characters: %v", err)
	}
	if _, err := Parse(flat + "0"); err == nil || !strings.Contains(err.Message, "10,000") {
		t.Errorf("10,001 characters: %v", err)
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]string{"-1.5M": "-1500000", "2h": "7200", "+3": "3", "true": "1", "1e309": "1e309"} {
		if got, err := ParseNumber(text); err != nil || got.String() != want {
			t.Errorf("%q: %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "10m", "1+1", "Gold", "--1", "NaN", "1,5"} {
		if got, err := ParseNumber(text); err == nil {
			t.Errorf("%q: %v, want an error", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range []string{"syntax.txt", "mistakes.txt"} {
		eachCase(f, file, func(src, _ string) { f.Add(strings.NewReplacer("«", "", "»", "").Replace(src)) })
	}
	f.Fuzz(func(t *testing.T, src string) {
		SplitNames(src)
		renamed := Rename(src, "a", "not a")
		e, err := Parse(src)
		if err != nil {
			if err.Message == "" || err.Start < 0 || err.Start > err.End || err.End > len(src) {
				t.Fatalf("%q: %+v", src, *err)
			}
			return
		}
		if len(src) > 500 {
			return
		}
		checkSpans(t, src, e)
		renameTree(e, "a", "not a")
		if got, err := Parse(renamed); err != nil || tree(got) != tree(e) {
			t.Fatalf("%q was renamed to %q: %v", src, renamed, err)
		}
	})
}

func renameTree(e *Expr, from, to string) {
	if e.Kind == Name && Fold(e.Text) == from {
		e.Text = to
	}
	for _, arg := range e.Args {
		renameTree(arg, from, to)
	}
}
