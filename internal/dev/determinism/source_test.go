package determinism

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var engine = []string{"tickloom/sim/...", "tickloom/nodes/...", "tickloom/graph/formula/..."}

// banned matches the full names of what the engine may not use.
var banned = []struct {
	fault string
	names *regexp.Regexp
}{
	{"clock", regexp.MustCompile(`^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|Local|LoadLocation)$`)},
	{"clock", regexp.MustCompile(`^context\.With(Timeout|Deadline)`)},
	{"I/O", regexp.MustCompile(`^(os|net|log|syscall|database|io/fs|io/ioutil)[./]|^fmt\.(Print|Scan)|^print(ln)?$`)},
	{"randomness", regexp.MustCompile(`^(math/rand|crypto/rand|hash/maphash)[./]`)},
	{"map order", regexp.MustCompile(`^maps\.(All|Keys|Values)$|^sync\.Map$|^reflect\.Map(Keys|Range)$`)},
	{"unstable sort", regexp.MustCompile(`^sort\.(Sort|Slice)$|^slices\.(SortFunc|SortedFunc)$`)},
}

type finding struct {
	place token.Position
	fault string
}

func inspect(t *testing.T, patterns ...string) (findings []finding, loaded []*packages.Package) {
	mode := packages.NeedName | packages.NeedFiles | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", patterns, err)
	}
	for _, pkg := range loaded {
		// Reading the folder tells the test cache that a new file there matters.
		if _, err := os.ReadDir(pkg.Dir); err != nil {
			t.Fatal(err)
		}
		for _, file := range pkg.Syntax {
			ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
				fault := faultOf(pkg.TypesInfo, node, parents)
				if fault != "" {
					findings = append(findings, finding{pkg.Fset.Position(node.Pos()), fault})
				}
				return true
			})
		}
	}
	return findings, loaded
}

func faultOf(info *types.Info, node ast.Node, parents []ast.Node) string {
	if loop, ok := node.(*ast.RangeStmt); ok && mayBeMap(info.TypeOf(loop.X)) {
		return "map order"
	}
	expr, ok := node.(ast.Expr)
	if !ok {
		return ""
	}
	// An untyped constant such as 1e9 is exact, and the compiler's business.
	if typ := info.TypeOf(expr); typ != nil {
		basic, ok := typ.Underlying().(*types.Basic)
		if ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0 {
			return "float"
		}
	}
	if name, ok := expr.(*ast.Ident); ok && !isSortedAtOnce(info, name, parents) {
		for _, rule := range banned {
			if rule.names.MatchString(fullName(info, name)) {
				return rule.fault
			}
		}
	}
	return ""
}

// mayBeMap also takes a type parameter whose constraint allows maps.
func mayBeMap(typ types.Type) bool {
	switch typ := typ.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(typ.EmbeddedTypes()), mayBeMap)
	case *types.Union:
		return mayBeMap(typ.Term(0).Type())
	}
	return false
}

func fullName(info *types.Info, name *ast.Ident) string {
	switch object := info.Uses[name].(type) {
	case nil:
		return ""
	case *types.Builtin:
		return object.Name()
	default:
		if object.Pkg() == nil {
			return ""
		}
		return object.Pkg().Path() + "." + object.Name()
	}
}

// isSortedAtOnce reports whether name is the Keys of slices.Sorted(maps.Keys(m)), which has one order.
func isSortedAtOnce(info *types.Info, name *ast.Ident, parents []ast.Node) bool {
	if !strings.HasPrefix(fullName(info, name), "maps.") {
		return false
	}
	call, ok := parents[len(parents)-3].(*ast.CallExpr)
	if !ok {
		return false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	return ok && fullName(info, function.Sel) == "slices.Sorted"
}

func TestEngineSource(t *testing.T) {
	findings, loaded := inspect(t, engine...)
	if len(loaded) < len(engine) {
		t.Errorf("%v matched only %v", engine, loaded)
	}
	for _, f := range findings {
		t.Errorf("%v: %s, which can make two runs differ", f.place, f.fault)
	}
}

func TestEveryRuleFires(t *testing.T) {
	findings, loaded := inspect(t, "./testdata/broken")
	var got, want []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%d %s", f.place.Line, f.fault))
	}
	for _, comment := range loaded[0].Syntax[0].Comments {
		if fault, ok := strings.CutPrefix(strings.TrimSpace(comment.Text()), "want: "); ok {
			want = append(want, fmt.Sprintf("%d %s", loaded[0].Fset.Position(comment.Pos()).Line, fault))
		}
	}
	if got = slices.Compact(got); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}
