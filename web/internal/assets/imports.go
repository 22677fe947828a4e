package assets

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"tickloom/static"
)

// join gives a style sheet with those that it imports in place of its @import rules.
func join(files fs.FS, sheet string) ([]byte, error) {
	joined, _, err := follow(files, sheet)
	return joined, err
}

var fontFaces = regexp.MustCompile(`@font-face\{[^}]*\}`)

// Alone gives a [Script] or a [Sheet] with all that it imports, to stand inside a page that has no server. It has no fonts.
func Alone(address string) (string, error) {
	options := api.BuildOptions{EntryPoints: []string{address}, Bundle: true, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true}
	built, _, err := build(overlay{}.over(static.Files), options)
	if err != nil {
		return "", err
	}
	return fontFaces.ReplaceAllString(string(built.OutputFiles[0].Contents), ""), nil
}

// scan lists the addresses of the modules that must load before one can run, and its own.
// Their bundle is dropped: the browser gets each module as it was written.
func scan(files fs.FS, module string) ([]string, error) {
	_, addresses, err := follow(files, module)
	return addresses, err
}

// follow has esbuild bundle a file.
func follow(files fs.FS, entry string) (bundle []byte, addresses []string, err error) {
	built, addresses, err := build(overlay{}.over(files), api.BuildOptions{EntryPoints: []string{Prefix + entry}, Bundle: true, MinifyWhitespace: true})
	if err != nil {
		return nil, nil, err
	}
	return built.OutputFiles[0].Contents, addresses, nil
}

// A reader gives a file by its name under static/.
type reader func(name string) ([]byte, error)

// namespace keeps esbuild from taking an address for a path on the disk.
const namespace = "static"

// build runs esbuild on what read gives, and lists the addresses that it read.
func build(read reader, options api.BuildOptions) (built api.BuildResult, addresses []string, err error) {
	var mu sync.Mutex // esbuild loads files side by side.
	embedded := api.Plugin{Name: "static", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
			mu.Lock()
			defer mu.Unlock()
			addresses = append(addresses, file.Path)
			source, err := read(strings.TrimPrefix(file.Path, Prefix))
			return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderDefault}, err
		})
	}}
	options.Format, options.Plugins = api.FormatESModule, []api.Plugin{embedded}
	built = api.Build(options)
	if len(built.Errors) > 0 {
		return built, nil, errors.New(strings.Join(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}), ""))
	}
	slices.Sort(addresses)
	return built, addresses, nil
}

// resolve makes an address of a path as a browser would. What is fetched only on demand, such as a font, is not
// followed, and neither is an earlier stage.
func resolve(link api.OnResolveArgs) (api.OnResolveResult, error) {
	address := link.Path
	if to, err := url.Parse(address); err != nil || to.Scheme != "" || to.Path == "" {
		return api.OnResolveResult{Path: address, External: true}, nil
	}
	if !path.IsAbs(address) {
		address = path.Join(path.Dir(link.Importer), address)
	}
	onDemand := link.Kind == api.ResolveCSSURLToken || link.Kind == api.ResolveJSDynamicImport
	return api.OnResolveResult{Path: address, Namespace: namespace, External: onDemand || strings.HasPrefix(address, Prefix+staged)}, nil
}
