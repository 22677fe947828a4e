package assets

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tickloom/static"
)

// get asks for an address. Headers come as names and values in turn.
func get(t *testing.T, address string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, address, nil)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	if err := Serve(w, r); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAnAssetIsCompressedOnlyForAClientThatTakesIt(t *testing.T) {
	for _, address := range []string{Script("editor/bindings"), Sheet("editor")} {
		plain, packed := get(t, address), get(t, address, "Accept-Encoding", "gzip")
		if plain.Header().Get("Content-Encoding") != "" || packed.Body.Len() > plain.Body.Len()/2 {
			t.Errorf("%s has %d bytes, and %d compressed", address, plain.Body.Len(), packed.Body.Len())
		}
		unpacker, err := gzip.NewReader(packed.Body)
		if err != nil {
			t.Fatal(err)
		}
		if unpacked, err := io.ReadAll(unpacker); err != nil || !bytes.Equal(unpacked, plain.Body.Bytes()) {
			t.Errorf("%s unpacks to something else (%v)", address, err)
		}
		if vary := packed.Header().Get("Vary"); vary != "Accept-Encoding" {
			t.Errorf("%s varies by %q", address, vary)
		}
	}
}

func TestAnAssetIsSentAgainOnlyIfItDiffers(t *testing.T) {
	tag := get(t, Script("home/main"), "Accept-Encoding", "gzip").Header().Get("ETag")
	for address, want := range map[string]int{
		Script("home/main"): http.StatusNotModified, Script("room/main"): http.StatusOK,
		Script("missing"): http.StatusNotFound, Prefix + "js": http.StatusNotFound, Prefix + "static.go": http.StatusNotFound,
	} {
		if got := get(t, address, "Accept-Encoding", "gzip", "If-None-Match", tag).Code; got != want {
			t.Errorf("%s: got %d, want %d", address, got, want)
		}
	}
}

func TestEveryStyleSheetIsPartOfAPage(t *testing.T) {
	var used []string
	pages, _ := fs.Glob(static.Files, pageSheets+"/*.css")
	for _, page := range pages {
		joined := get(t, Prefix+page).Body.String()
		if strings.Contains(joined, "@import") || !strings.Contains(joined, "url(/static/vendor/inter/") {
			t.Errorf("%s is not joined, or has lost its font: %.300s", page, joined)
		}
		parts, _ := scan(static.Files, page)
		used = append(used, parts...)
	}
	sheets, _ := fs.Glob(static.Files, path.Dir(pageSheets)+"/*.css")
	for _, sheet := range sheets {
		if !slices.Contains(used, Prefix+sheet) {
			t.Errorf("no sheet in %s imports %s", pageSheets, sheet)
		}
	}
}

func TestFirstDrawNeedsOnlyTheDrawing(t *testing.T) {
	modules, err := Modules("editor/first-draw")
	if err != nil {
		t.Fatal(err)
	}
	for script, want := range map[string]bool{
		"editor/first-draw": true, "editor/drawing/render": true, "document/replica": true, "editor/gestures/pointer": false, "run/main": false,
	} {
		if got := slices.Contains(modules, Script(script)); got != want {
			t.Errorf("preloads %s: %v, want %v", script, got, want)
		}
	}
}

func TestOnlyWhatAModuleNeedsToStartIsFollowed(t *testing.T) {
	files := fstest.MapFS{
		"js/a.js":      {Data: []byte(`export * from '../b.js'; /* import "./comment.js"; */ import("./later.js")`)},
		"b.js":         {Data: []byte(`import "/static/js/a.js"`)},
		"js/broken.js": {Data: []byte(`import "./missing.js"`)},
	}
	if got, err := scan(files, "js/a.js"); err != nil || !slices.Equal(got, []string{"/static/b.js", "/static/js/a.js"}) {
		t.Errorf("got %v (%v)", got, err)
	}
	if _, err := scan(files, "js/broken.js"); err == nil || !strings.Contains(err.Error(), "missing.js") {
		t.Errorf("got %v, want an error that names the missing module", err)
	}
}

func TestAStageHoldsWhatNoEarlierOneHasAndItsModulesPassOnItsExports(t *testing.T) {
	files := fstest.MapFS{
		"js/first.js":  {Data: []byte(`import { count } from "./shared.js"; show(count)`)},
		"js/shared.js": {Data: []byte(`export let count = start(); export default 7`)},
		"js/second.js": {Data: []byte(`import { count } from "./shared.js"; import "./effect.js"; export const run = go(count)`)},
		"js/effect.js": {Data: []byte(`listen()`)},
		"js/panel.js":  {Data: []byte(`import { run } from "./second.js"`)},
	}
	modules, err := stages(files, "js/first.js", "js/second.js")[1]()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]struct{ has, lacks []string }{
		"js/first.js":  {[]string{"start()", "show(", "count as count$0", "as default$0"}, []string{"listen()", "import"}},
		"js/second.js": {[]string{"listen()", "go(", `from "/static/staged/js/first.js"`}, []string{"start()"}},
		"js/shared.js": {[]string{`export {count$0 as count,default$0 as default} from "/static/staged/js/first.js"`}, []string{"start()"}},
		"js/effect.js": {[]string{`export {} from "/static/staged/js/second.js"`}, []string{"listen()"}},
		"js/panel.js":  {[]string{`import { run } from "./second.js"`}, nil},
	} {
		got, err := modules.over(files)(name)
		holds := func(text string) bool { return bytes.Contains(got, []byte(text)) }
		if err != nil || slices.ContainsFunc(want.lacks, holds) || len(slices.DeleteFunc(want.has, holds)) > 0 {
			t.Errorf("%s is wrong (%v):\n%s", name, err, got)
		}
	}
}

func TestTheEditorsStagesJoin(t *testing.T) {
	first := get(t, EditorScript("editor/first-draw")).Body.String()
	if strings.Contains(first, "\nimport ") || !strings.Contains(first, "function draw(") {
		t.Errorf("the first stage is not joined: %.300s", first)
	}
	if relay := get(t, EditorScript("run/client")).Body.String(); !strings.Contains(relay, EditorScript("editor/main")) {
		t.Errorf("a module of the second stage is not passed on from it: %.300s", relay)
	}
}

func TestSafariIsToldWhatCannotBeSelected(t *testing.T) {
	sheets, err := fs.Glob(static.Files, "css/*.css")
	if err != nil || len(sheets) == 0 {
		t.Fatal(sheets, err)
	}
	for _, name := range sheets {
		sheet, _ := static.Files.ReadFile(name)
		if bytes.Count(sheet, []byte(" user-select:")) != bytes.Count(sheet, []byte("-webkit-user-select:")) {
			t.Errorf("%s has a user-select with no -webkit-user-select beside it", name)
		}
	}
}
