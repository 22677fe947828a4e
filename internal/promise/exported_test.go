package promise

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const list = "exported.txt"

var update = flag.Bool("update", false, "add new names to "+list)

func TestExportedNames(t *testing.T) {
	have := exported(t)
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(have, line) {
			t.Errorf("removed or changed, which breaks programs that use it: %s", line)
		}
	}
	for _, line := range have {
		if strings.Contains(line, "/internal/") {
			t.Errorf("shows an internal type: %s", line)
		}
		if !slices.Contains(promised, line) && !*update {
			t.Errorf("new; unexport it, or promise it for good with -update: %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(list, []byte(strings.Join(have, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// exported gives a line for each name that a program outside the module can use.
func exported(t *testing.T) (lines []string) {
	// Listing alone compiles nothing, so only the public packages are built.
	all := load(t, packages.NeedName|packages.NeedFiles, "tickloom/...")
	var public []string
	for _, pkg := range all {
		if pkg.Name != "main" && !strings.Contains(pkg.PkgPath, "/internal/") {
			public = append(public, pkg.PkgPath)
			// Reading the folder tells the test cache that a change there matters.
			if _, err := os.ReadDir(pkg.Dir); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, pkg := range load(t, packages.NeedName|packages.NeedTypes, public...) {
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines = append(lines, pkg.PkgPath+": "+line)
				}
			}
		}
	}
	return lines
}

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	loaded, err := packages.Load(&packages.Config{Mode: mode}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", patterns, err)
	}
	return loaded
}

func describe(object types.Object) (lines []string) {
	name, typ := object.Name(), object.Type()
	spell := func(typ types.Type) string { return types.TypeString(unnamed(typ), types.RelativeTo(object.Pkg())) }
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(typ), object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(typ))}
	case *types.Func:
		return []string{name + " " + spell(typ)}
	}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, field.Name(), spell(field.Type()), fields.Tag(i))))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+spell(typ.Underlying()))
	}
	onValue := types.NewMethodSet(typ)
	for selection := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if method, star := selection.Obj(), "*"; method.Exported() {
			if onValue.Lookup(method.Pkg(), method.Name()) != nil {
				star = ""
			}
			lines = append(lines, fmt.Sprintf("(%s%s).%s %s", star, name, method.Name(), spell(method.Type())))
		}
	}
	return lines
}

// unnamed drops the names of a function's parameters and results, which are free to change.
func unnamed(typ types.Type) types.Type {
	signature, ok := typ.(*types.Signature)
	if !ok {
		return typ
	}
	bare := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(v.Pos(), v.Pkg(), "", unnamed(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, bare(signature.Params()), bare(signature.Results()), signature.Variadic())
}
