package main

import (
	"os"
	"path/filepath"
)

// checkPlace refuses a name at which no file can be made, before work that may take minutes is lost to it.
func checkPlace(output string) error {
	if folder, err := os.Stat(filepath.Dir(output)); err != nil || !folder.IsDir() {
		return usageErrorf("-o: there is no folder %s", filepath.Dir(output))
	}
	if there, err := os.Stat(output); err == nil && there.IsDir() {
		return usageErrorf("-o: %s is a folder; name a file", output)
	}
	return nil
}

// checkOutput refuses to write over the project that is being read.
func checkOutput(flag, output, project string) error {
	written, err := os.Stat(output)
	if read, readErr := os.Stat(project); err == nil && readErr == nil && os.SameFile(written, read) {
		return usageErrorf("%s names the project file itself, which would be lost", flag)
	}
	return nil
}
