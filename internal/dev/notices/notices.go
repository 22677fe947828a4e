// Package notices owns the licences that must travel with a build of the engine.
package notices

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Of gives the licence of each module that a package links, as Markdown. Env is added to that of the go command.
func Of(pkg string, env ...string) ([]byte, error) {
	list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}={{.Dir}}{{end}}{{end}}", pkg)
	list.Env, list.Stderr = append(os.Environ(), env...), os.Stderr
	modules, err := list.Output()
	if err != nil {
		return nil, err
	}
	notices := []byte("The engine holds the following. Go's runtime and standard library have the same licence as golang.org/x/text.\n")
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), "=")
		found, _ := filepath.Glob(filepath.Join(folder, "L[Ii][Cc][Ee][Nn]*")) // which is a pattern
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no licence", module)
		}
		licence, err := os.ReadFile(found[0])
		if err != nil {
			return nil, err
		}
		notices = fmt.Appendf(notices, "\n## %s\n\n%s", module, licence)
	}
	return notices, nil
}
