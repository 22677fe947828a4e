// Package tickloom holds the source of the wasm engines, by which a server tells whether those that it
// embeds were built from the same code as itself. It stands here because a package can embed only what lies below it.
package tickloom

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/zeebo/xxh3"
)

//go:embed go.mod cmd/gamewasm cmd/wasm graph nodes sim
//go:embed internal/balance/headless internal/failure internal/limit internal/run/game/*.go internal/run/lockstep internal/run/replay/*.go
//go:embed internal/spell
var engineSource embed.FS

// EngineDigest changes whenever the code of a wasm engine does.
func EngineDigest() string { return digest(engineSource) }

func digest(source fs.FS) string {
	sum := xxh3.New()
	// Neither embedded files nor a hash can fail.
	_ = fs.WalkDir(source, ".", func(path string, _ fs.DirEntry, _ error) error {
		if path == "go.mod" || strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			text, _ := fs.ReadFile(source, path)
			_, _ = fmt.Fprintf(sum, "%s %d %s", path, len(text), text)
		}
		return nil
	})
	return fmt.Sprintf("%016x", sum.Sum64())
}
