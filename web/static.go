package web

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/zeebo/xxh3"

	"tickloom/static"
	"tickloom/web/internal/ui"
)

// serveStatic serves an embedded file. A browser may keep it, but asks each time
// whether it has changed, so an upgrade never mixes old modules with new.
func serveStatic(w http.ResponseWriter, r *http.Request) {
	name := chi.URLParam(r, "*")
	content, err := readStatic(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, xxh3.Hash(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func readStatic(name string) ([]byte, error) {
	if sheets, ok := strings.CutPrefix(name, "css/"); ok {
		return ui.StyleSheet(sheets)
	}
	return static.Files.ReadFile(name)
}
