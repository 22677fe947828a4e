package main

import "os"

// checkOutput refuses to write over the project that is being read.
func checkOutput(flag, output, project string) error {
	written, err := os.Stat(output)
	if read, readErr := os.Stat(project); err == nil && readErr == nil && os.SameFile(written, read) {
		return usageErrorf("%s names the project file itself, which would be lost", flag)
	}
	return nil
}
