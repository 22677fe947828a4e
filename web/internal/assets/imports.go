package assets

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// join gives a style sheet with those that it imports in place of its @import rules.
func join(files fs.FS, sheet string) ([]byte, error) {
	joined, _, err := follow(files, sheet)
	return joined, err
}

// scan lists the addresses of the modules that must load before one can run, and its own.
// Their bundle is dropped: the browser gets each module as it was written.
func scan(files fs.FS, module string) ([]string, error) {
	_, addresses, err := follow(files, module)
	return addresses, err
}

// follow has esbuild bundle a file, reading from files and never from the disk.
func follow(files fs.FS, entry string) (bundle []byte, addresses []string, err error) {
	var mu sync.Mutex // esbuild loads files side by side.
	embedded := api.Plugin{Name: "static", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
			mu.Lock()
			defer mu.Unlock()
			addresses = append(addresses, file.Path)
			source, err := fs.ReadFile(files, strings.TrimPrefix(file.Path, Prefix))
			return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderDefault}, err
		})
	}}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{Prefix + entry}, Bundle: true, Format: api.FormatESModule, MinifyWhitespace: true, Plugins: []api.Plugin{embedded},
	})
	if len(built.Errors) > 0 {
		return nil, nil, errors.New(strings.Join(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}), ""))
	}
	slices.Sort(addresses)
	return built.OutputFiles[0].Contents, addresses, nil
}

// resolve makes an address of a path as a browser would. What is fetched only on demand, such as a font, is not followed.
func resolve(link api.OnResolveArgs) (api.OnResolveResult, error) {
	address := link.Path
	if to, err := url.Parse(address); err != nil || to.Scheme != "" || to.Path == "" {
		return api.OnResolveResult{Path: address, External: true}, nil
	}
	if !path.IsAbs(address) {
		address = path.Join(path.Dir(link.Importer), address)
	}
	onDemand := link.Kind == api.ResolveCSSURLToken || link.Kind == api.ResolveJSDynamicImport
	return api.OnResolveResult{Path: address, Namespace: "static", External: onDemand}, nil
}
