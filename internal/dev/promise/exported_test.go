package promise

import (
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const list = "exported.txt"

func TestPromisedNamesStay(t *testing.T) {
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	var paths []string
	for _, line := range promised {
		path, _, _ := strings.Cut(line, ":")
		paths = append(paths, path)
	}
	have := exported(t, slices.Compact(paths))
	for _, line := range promised {
		if !slices.Contains(have, line) {
			t.Errorf("removed or changed, which breaks programs that use it: %s", line)
		}
	}
}

// exported gives a line for each name that these packages export.
func exported(t *testing.T, paths []string) (lines []string) {
	for _, pkg := range load(t, packages.NeedName|packages.NeedFiles|packages.NeedTypes, paths...) {
		// Reading the folder tells the test cache that a change there matters.
		if _, err := os.ReadDir(pkg.Dir); err != nil {
			t.Fatal(err)
		}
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
