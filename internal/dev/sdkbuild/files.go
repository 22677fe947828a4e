package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"time"
)

// files are a package's contents, by path.
type files map[string][]byte

// dated is every file's time, so that the same source gives the same archive.
var dated = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// tar packs them in a folder, gzipped.
func (f files) tar(folder string) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	archive := tar.NewWriter(packer)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		check(archive.WriteHeader(&tar.Header{Name: folder + "/" + name, Size: int64(len(f[name])), Mode: 0o644, ModTime: dated}))
		must(archive.Write(f[name]))
	}
	check(errors.Join(archive.Close(), packer.Close()))
	return packed.Bytes()
}

func (f files) zip() []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: dated})).Write(f[name]))
	}
	check(archive.Close())
	return packed.Bytes()
}
