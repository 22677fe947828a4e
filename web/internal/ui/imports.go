package ui

import (
	"path"
	"regexp"
	"slices"

	"tickloom/static"
)

var importLine = regexp.MustCompile(`(?m)^(?:import|}) (?:.*from )?"(\.[^"]+)";$`)

// importsOf lists a module under static/ and all that it imports, so that a
// browser can ask for them at once and not one level after another.
func importsOf(entry string) []string {
	modules := []string{entry}
	for i := 0; i < len(modules); i++ {
		if path.Dir(path.Dir(modules[i])) == "vendor" {
			continue
		}
		source, _ := static.Files.ReadFile(modules[i]) // The browser reports a missing one.
		for _, match := range importLine.FindAllSubmatch(source, -1) {
			if module := path.Join(path.Dir(modules[i]), string(match[1])); !slices.Contains(modules, module) {
				modules = append(modules, module)
			}
		}
	}
	return modules
}
