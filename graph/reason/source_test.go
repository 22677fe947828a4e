package reason_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const root = "../.."

// A call is one in the product's Go source.
type call struct {
	*ast.CallExpr
	place, pkg string
	// variable is the name that its result is declared under, if any.
	variable string
}

var productCalls = sync.OnceValues(func() (calls []call, err error) {
	files := token.NewFileSet()
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != root && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		variables := map[ast.Expr]string{}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.ValueSpec:
				for i, value := range n.Values {
					variables[value] = n.Names[i].Name
				}
			case *ast.CallExpr:
				calls = append(calls, call{n, files.Position(n.Pos()).String(), file.Name.Name, variables[n]})
			}
		}
		return nil
	})
	return calls, err
})

// name spells a variable or a function with its package, and is empty for any other expression.
func (c call) name(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return c.pkg + "." + e.Name
	case *ast.SelectorExpr:
		if pkg, ok := e.X.(*ast.Ident); ok {
			return pkg.Name + "." + e.Sel.Name
		}
	}
	return ""
}

// constant reads quoted text, or a sum of it.
func constant(e ast.Expr) (string, bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		x, okX := constant(e.X)
		y, okY := constant(e.Y)
		return x + y, okX && okY
	}
	return "", false
}

var placeholder = regexp.MustCompile(`\{([a-z]\w*)[:}]`)

func valuesTaken(sentence string) int {
	names := map[string]bool{}
	for _, match := range placeholder.FindAllStringSubmatch(sentence, -1) {
		names[match[1]] = true
	}
	return len(names)
}

// declarations gives the place of each code, and the sentence of each variable that holds one.
func declarations(t *testing.T) (calls []call, places, sentences map[string]string) {
	calls, err := productCalls()
	if err != nil {
		t.Fatal(err)
	}
	places, sentences = map[string]string{}, map[string]string{}
	for _, c := range calls {
		if c.name(c.Fun) != "reason.Declare" {
			continue
		}
		code, _ := constant(c.Args[0])
		sentence, ok := constant(c.Args[1])
		if !ok || !regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`).MatchString(code) {
			t.Errorf("%s: write the code, in snake_case, and the sentence as quoted text", c.place)
		} else if other, taken := places[code]; taken {
			t.Errorf("%s: the code %q is also declared at %s", c.place, code, other)
		}
		places[code], sentences[c.pkg+"."+c.variable] = c.place, sentence
	}
	return calls, places, sentences
}

func TestEachCodeIsDeclaredOnceAndGivenItsValues(t *testing.T) {
	calls, _, sentences := declarations(t)
	checked := 0
	check := func(c call, sentence string, values []ast.Expr) {
		if checked++; !c.Ellipsis.IsValid() && len(values) != valuesTaken(sentence) {
			t.Errorf("%s: %q takes %d values, and is given %d", c.place, sentence, valuesTaken(sentence), len(values))
		}
	}
	for _, c := range calls {
		if method, ok := c.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "With" {
			if sentence, ok := sentences[c.name(method.X)]; ok {
				check(c, sentence, c.Args)
			}
		}
		for i, arg := range c.Args {
			if sentence, ok := sentences[c.name(arg)]; ok {
				check(c, sentence, c.Args[i+1:])
			} else if sentence, ok := constant(arg); ok && i == 0 && c.name(c.Fun) == "reason.Phrase" {
				check(c, sentence, c.Args[1:])
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d uses were found, so the search is broken", checked)
	}
}

func TestEachReasonThatScriptsNameIsDeclared(t *testing.T) {
	_, places, _ := declarations(t)
	script, err := os.ReadFile(root + "/static/js/document/codes.js")
	if err != nil {
		t.Fatal(err)
	}
	table := regexp.MustCompile(`(?s)export const Reason = .*?\}\);`).Find(script)
	named := regexp.MustCompile(`"(.*)"`).FindAllSubmatch(table, -1)
	if len(named) == 0 {
		t.Fatal("codes.js has no table of reasons")
	}
	for _, code := range named {
		if places[string(code[1])] == "" {
			t.Errorf("codes.js names the reason %s, which Go does not declare", code[0])
		}
	}
}
