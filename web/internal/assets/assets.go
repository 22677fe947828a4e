// Package assets serves the files under static/, and knows what each imports.
// A file is prepared when it is first asked for, and once in a process, so a server starts at no cost.
package assets

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"github.com/zeebo/xxh3"

	"tickloom/static"
)

// Prefix is what the address of every asset starts with.
const Prefix = "/static/"

// pageSheets is the folder whose style sheets are served joined with all that they import.
const pageSheets = "css/pages"

type asset struct {
	content func() (tagged, error)
	imports func() ([]string, error)
}

type tagged struct {
	bytes []byte
	tag   string
}

var assets = sync.OnceValue(func() map[string]asset {
	all := map[string]asset{}
	// Walking embedded files cannot fail.
	_ = fs.WalkDir(static.Files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[name] = asset{
				content: sync.OnceValues(func() (tagged, error) { return load(name) }),
				imports: sync.OnceValues(func() ([]string, error) { return scan(static.Files, name) }),
			}
		}
		if path.Ext(name) == ".js" {
			all[staged+name] = asset{content: sync.OnceValues(func() (tagged, error) { return loadStaged(name) })}
		}
		return nil
	})
	return all
})

func load(name string) (tagged, error) {
	read := fs.ReadFile
	if path.Dir(name) == pageSheets {
		read = join
	}
	content, err := read(static.Files, name)
	return tag(content), err
}

// tag gives a weak one, since it stands for the content under any compression.
func tag(content []byte) tagged { return tagged{content, fmt.Sprintf(`W/"%016x"`, xxh3.Hash(content))} }

// Serve answers with the asset at the request's address, compressed if the client takes that. A browser
// may keep it, but asks each time whether it has changed, so an upgrade never mixes old modules with new.
func Serve(w http.ResponseWriter, r *http.Request) error {
	name := strings.TrimPrefix(r.URL.Path, Prefix)
	found, ok := assets()[name]
	if !ok {
		http.NotFound(w, r)
		return nil
	}
	content, err := found.content()
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", content.tag)
	gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content.bytes))
	}))(w, r)
	return nil
}

// Script gives the address of a module under static/js, named without its extension.
func Script(name string) string { return Prefix + "js/" + name + ".js" }

// Sheet gives the address of a page's one style sheet.
func Sheet(page string) string { return Prefix + pageSheets + "/" + page + ".css" }

// Modules lists the addresses of a [Script] and of all that it imports, so that a
// browser can ask for them at once and not one level after another.
func Modules(script string) ([]string, error) {
	found, ok := assets()[strings.TrimPrefix(Script(script), Prefix)]
	if !ok {
		return nil, fmt.Errorf("there is no script %s", Script(script))
	}
	return found.imports()
}
