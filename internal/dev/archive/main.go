// Command archive writes a folder to standard output as a gzipped tar whose files belong to root.
// The tars of Linux and macOS have no flag in common for that.
package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: archive FOLDER")
	}
	if err := write(os.Stdout, os.DirFS(filepath.Dir(os.Args[1])), filepath.Base(os.Args[1])); err != nil {
		log.Fatal("archive: ", err)
	}
}

func write(to io.Writer, parent fs.FS, folder string) error {
	packer := gzip.NewWriter(to)
	archive := tar.NewWriter(packer)
	err := fs.WalkDir(parent, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(parent, path)
		if err != nil {
			return err
		}
		if err := archive.WriteHeader(&tar.Header{Name: path, Size: info.Size(), Mode: int64(info.Mode().Perm()), ModTime: info.ModTime()}); err != nil {
			return err
		}
		_, err = archive.Write(content)
		return err
	})
	return errors.Join(err, archive.Close(), packer.Close())
}
