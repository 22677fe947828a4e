package ship

import (
	"strings"
	"testing"
	"testing/fstest"

	"tickloom"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/ship"
)

func TestAGameIsOneFileInWhichTextStaysText(t *testing.T) {
	const markup = `</script><!--<img src=x>`
	project := sketch.Project("g: resource name=" + markup + " | description=" + markup + "\nc: cover icon=<b> | description=" + markup)
	project.Name = markup
	build, err := ship.New(t.Context(), project, nil)
	if err != nil {
		t.Fatal(err)
	}
	file, err := Engine{Wasm: []byte("wasm")}.Game(t.Context(), build, nil)
	if err != nil {
		t.Fatal(err)
	}
	// The three scripts are the boot, the engine and the code.
	for text, want := range map[string]int{"</script": 3, "<img": 0, "<b>": 0, "<!--<": 0, `="/`: 0, "woff2": 0, "<title>&lt;/script&gt;": 1} {
		if got := strings.Count(string(file), text); got != want {
			t.Errorf("the page has %s %d times, want %d", text, got, want)
		}
	}
}

func TestWithoutItsOwnEngineABinarySaysHowToGetIt(t *testing.T) {
	files := fstest.MapFS{"engine/game.wasm.gz": {Data: []byte("wasm")}, "engine/source.txt": {Data: []byte("other code")}}
	for _, engine := range []Engine{EngineIn(fstest.MapFS{}), EngineIn(files)} {
		if _, err := engine.Game(t.Context(), nil, nil); err == nil || !strings.Contains(err.Error(), "make install") {
			t.Errorf("got %v", err)
		}
	}
	if files["engine/source.txt"].Data = []byte(tickloom.EngineDigest()); EngineIn(files).Wasm == nil {
		t.Error("the binary's own engine was not found")
	}
}
