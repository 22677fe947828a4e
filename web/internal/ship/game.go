package ship

import (
	"bytes"
	"cmp"
	"context"
	"encoding/ascii85"
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/zeebo/xxh3"

	"tickloom"
	"tickloom/internal/failure"
	"tickloom/internal/ship"
	"tickloom/sim/bytecode"
	"tickloom/web/internal/assets"
	"tickloom/web/internal/ui"
)

const (
	gameScript = "game/main"
	gameSheet  = "game"
)

var errNoEngine = failure.New(failure.Refused, "this build of Tickloom has no wasm engine made from its own code, which a game needs: "+
	"build it with `make install`, or run `go generate ./static` before `go build`")

// An Engine is the wasm engine that plays a game. It is empty in a binary that has none.
type Engine struct {
	// Wasm is compressed.
	Wasm     []byte
	Licences string
}

// EngineIn finds the engine among static files. One that was built from other code counts as none, since it may have other rules.
func EngineIn(files fs.FS) Engine {
	engine, err := fs.ReadFile(files, "engine/game.wasm.gz")
	if source, _ := fs.ReadFile(files, "engine/source.txt"); err != nil || string(source) != tickloom.EngineDigest() {
		return Engine{}
	}
	licences, _ := fs.ReadFile(files, "engine/licences.txt") // which is written with the digest
	return Engine{engine, string(licences)}
}

func (e Engine) check() error {
	if e.Wasm == nil {
		return errNoEngine
	}
	return nil
}

// gameData is what a game's page is made from.
type gameData struct {
	Title    string
	Cover    bytecode.Cover
	Licences string
	boot     boot
	// inline is nil for a page that has a server.
	inline *inline
}

type inline struct{ script, sheet, engine string }

// boot is what the page's script starts from.
type boot struct {
	Title   string `json:"title"`
	Project string `json:"project"`
	// Edition tells this version of the project from any other.
	Edition string `json:"edition"`
	// Seed is empty if each player gets their own.
	Seed string `json:"seed,omitempty"`
	// Stats names the variables to list: the numbers of a world, unless its designer has chosen some to show.
	Stats    []string      `json:"stats"`
	Playtest *playtestBoot `json:"playtest,omitempty"`
}

func (e Engine) pageOf(build *ship.Build) gameData {
	title, code := cmp.Or(strings.TrimSpace(build.Project.Name), ui.Untitled), build.Program.Code()
	file := build.Project.Encode()
	b := boot{Title: title, Project: string(file), Edition: strconv.FormatUint(xxh3.Hash(file), 36), Stats: []string{}}
	for _, t := range code.Things {
		if t.Kind == bytecode.Variable && t.Look != (bytecode.Look{}) {
			b.Stats = []string{}
			break
		}
		if t.Kind == bytecode.Variable && t.Script != bytecode.IdleScript && (t.Type == bytecode.Number || t.Type == bytecode.Fixed) {
			b.Stats = append(b.Stats, t.Name)
		}
	}
	return gameData{Title: title, Cover: build.Cover(), Licences: e.Licences, boot: b}
}

// emblem is the cover's icon, or else the title's first letter.
func (g gameData) emblem() string {
	return cmp.Or(g.Cover.Icon, strings.ToUpper(string([]rune(g.Title)[:1])))
}

func (g gameData) favicon() templ.SafeURL {
	picture := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><text x="8" y="13" font-size="13" font-family="sans-serif" `+
		`font-weight="bold" fill="#888" text-anchor="middle">%s</text></svg>`, html.EscapeString(g.emblem()))
	return templ.SafeURL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(picture)))
}

// Game writes a build as one page that needs no other file. With no seed, each player gets their own.
func (e Engine) Game(ctx context.Context, build *ship.Build, seed *uint64) ([]byte, error) {
	if err := e.check(); err != nil {
		return nil, err
	}
	page := e.pageOf(build)
	if seed != nil {
		page.boot.Seed = strconv.FormatUint(*seed, 10)
	}
	script, err := assets.Alone(assets.Script(gameScript))
	if err != nil {
		return nil, err
	}
	sheet, err := assets.Alone(assets.Sheet(gameSheet))
	if err != nil {
		return nil, err
	}
	// static/js/game/ascii85.js reads this.
	engine := make([]byte, ascii85.MaxEncodedLen(len(e.Wasm)))
	engine = engine[:ascii85.Encode(engine, e.Wasm)]
	page.inline = &inline{script, sheet, strings.ReplaceAll(string(engine), "<", "~")}
	var file bytes.Buffer
	err = gamePage(page).Render(ctx, &file)
	return file.Bytes(), err
}
