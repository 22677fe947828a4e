package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"testing"
	"testing/fstest"
)

func TestAProgramStaysRunnableAndBelongsToRoot(t *testing.T) {
	var packed bytes.Buffer
	files := fstest.MapFS{"release/bin/tickloom": {Data: []byte("code"), Mode: 0o755, Sys: &tar.Header{Uid: 501, Gid: 20}}}
	if err := write(&packed, files, "release"); err != nil {
		t.Fatal(err)
	}
	unpacker, err := gzip.NewReader(&packed)
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(unpacker)
	file, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	content, _ := io.ReadAll(archive)
	if file.Name != "release/bin/tickloom" || file.Mode != 0o755 || file.Uid != 0 || file.Gid != 0 || string(content) != "code" {
		t.Errorf("the archive holds %+v with %q", file, content)
	}
}
