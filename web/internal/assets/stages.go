package assets

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"tickloom/static"
)

// The editor has hundreds of modules, and a request costs a browser more than running one does. So its page reads them
// from a folder of its own, where each of a few stages is joined with all that it imports and no earlier stage has.
// A module that a stage has taken is there too, and passes on the stage's exports, so that the page has one copy of it.
const staged = "staged/"

// editorStages are in the order in which the page runs them.
var editorStages = stages(static.Files, "js/editor/first-draw.js", "js/editor/main.js")

// ImportMap sends whatever the editor's page imports by its plain address to the staged one.
const ImportMap = `{"imports":{"` + Prefix + `js/":"` + Prefix + staged + `js/"}}`

// ImportMapSource is how a content policy lets the [ImportMap] stand in a page.
func ImportMapSource() string {
	sum := sha256.Sum256([]byte(ImportMap))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// EditorScript is [Script] for the editor's page.
func EditorScript(name string) string { return Prefix + staged + "js/" + name + ".js" }

// An overlay holds the modules that stand in for some files, by name.
type overlay map[string][]byte

// over gives a reader of the overlay's modules, and of the files that it leaves as they are.
func (o overlay) over(files fs.FS) reader {
	return func(name string) ([]byte, error) {
		if module, ok := o[name]; ok {
			return module, nil
		}
		return fs.ReadFile(files, name)
	}
}

// stages gives a function for each entry, which joins it when first called, so that no stage waits for a later one.
func stages(files fs.FS, entries ...string) (all []func() (overlay, error)) {
	before := func() (overlay, error) { return overlay{}, nil }
	for _, entry := range entries {
		earlier := before
		before = sync.OnceValues(func() (overlay, error) {
			made, err := earlier()
			if err != nil {
				return nil, err
			}
			return made.with(files, entry)
		})
		all = append(all, before)
	}
	return all
}

// with adds an entry, joined with the modules that it is the first to need. It has their exports under numbered names.
func (o overlay) with(files fs.FS, entry string) (overlay, error) {
	addresses, err := scan(files, entry)
	if err != nil {
		return nil, err
	}
	members := slices.DeleteFunc(addresses, func(address string) bool {
		return address == Prefix+entry || o[strings.TrimPrefix(address, Prefix)] != nil
	})
	exports, err := exportsOf(files, members)
	if err != nil {
		return nil, err
	}
	var whole strings.Builder
	fmt.Fprintf(&whole, "export * from %q;\n", Prefix+entry)
	next := maps.Clone(o)
	for i, member := range members {
		var out, in []string
		for _, name := range exports[member] {
			out = append(out, fmt.Sprintf("%s as %[1]s$%d", name, i))
			in = append(in, fmt.Sprintf("%s$%d as %[1]s", name, i))
		}
		const relay = "export {%s} from %q;\n"
		fmt.Fprintf(&whole, relay, strings.Join(out, ","), member)
		next[strings.TrimPrefix(member, Prefix)] = fmt.Appendf(nil, relay, strings.Join(in, ","), Prefix+staged+entry)
	}
	joined, _, err := build(o.over(files), api.BuildOptions{Stdin: &api.StdinOptions{Contents: whole.String()}, Bundle: true})
	if err != nil {
		return nil, err
	}
	next[entry] = joined.OutputFiles[0].Contents
	return next, nil
}

// exportsOf lists the names that each module exports, by its address.
func exportsOf(files fs.FS, modules []string) (map[string][]string, error) {
	exports := map[string][]string{}
	if len(modules) == 0 {
		return exports, nil
	}
	options := api.BuildOptions{Outdir: "out", Metafile: true}
	for i, module := range modules {
		options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, api.EntryPoint{InputPath: module, OutputPath: fmt.Sprint(i)})
	}
	built, _, err := build(overlay{}.over(files), options)
	if err != nil {
		return nil, err
	}
	var described struct {
		Outputs map[string]struct {
			EntryPoint string
			Exports    []string
		}
	}
	err = json.Unmarshal([]byte(built.Metafile), &described)
	for _, output := range described.Outputs {
		exports[strings.TrimPrefix(output.EntryPoint, namespace+":")] = output.Exports
	}
	return exports, err
}

// loadStaged gives a module as the editor's page reads it.
func loadStaged(name string) (tagged, error) {
	for _, stage := range editorStages {
		if modules, err := stage(); err != nil || modules[name] != nil {
			return tag(modules[name]), err
		}
	}
	content, err := fs.ReadFile(static.Files, name)
	return tag(content), err
}
