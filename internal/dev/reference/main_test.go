package main

import (
	"bytes"
	"os"
	"testing"
)

func TestPagesAreFresh(t *testing.T) {
	for _, page := range pages {
		want, err := render(page)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile("../../../docs/reference/" + page); err != nil || !bytes.Equal(got, want) {
			t.Errorf("docs/reference/%s is stale: run make generate", page)
		}
	}
}
