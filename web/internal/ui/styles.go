package ui

import (
	"path"
	"regexp"
	"strings"

	"tickloom/static"
)

var importRule = regexp.MustCompile(`(?m)^@import "([^"]+)";$`)

// styleAddress asks for the shared style sheets and a page's own in one request.
func styleAddress(names []string) string {
	return "/static/css/" + strings.Join(append([]string{"tokens", "base", "controls", "overlays"}, names...), "+") + ".css"
}

// StyleSheet joins the sheets that a file name such as base+home.css lists. Each comes once, after those it imports.
func StyleSheet(name string) (joined []byte, err error) {
	seen := map[string]bool{}
	var add func(file string) error
	add = func(file string) error {
		if seen[file] {
			return nil
		}
		seen[file] = true
		source, err := static.Files.ReadFile(file)
		if err != nil {
			return err
		}
		for _, rule := range importRule.FindAllSubmatch(source, -1) {
			if err := add(path.Join(path.Dir(file), string(rule[1]))); err != nil {
				return err
			}
		}
		joined = append(joined, importRule.ReplaceAll(source, nil)...)
		return nil
	}
	for sheet := range strings.SplitSeq(strings.TrimSuffix(name, ".css"), "+") {
		if err := add("css/" + sheet + ".css"); err != nil {
			return nil, err
		}
	}
	return joined, nil
}
