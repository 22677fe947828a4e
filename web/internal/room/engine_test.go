package room

import (
	"testing"
	"testing/fstest"

	"tickloom"
)

func TestAnEngineLeftOverFromOtherCodeIsNotServed(t *testing.T) {
	for source, served := range map[string]bool{tickloom.EngineDigest(): true, "0123456789abcdef": false, "": false} {
		files := fstest.MapFS{"engine/engine.wasm.gz": {Data: []byte("engine")}, "engine/source.txt": {Data: []byte(source)}}
		if err := engineIn(files).Check(); (err == nil) != served {
			t.Errorf("an engine built from %q gives %v", source, err)
		}
	}
}
