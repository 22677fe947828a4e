package formula

import "strings"

// SplitLevels cuts a cell such as 5|15|40 into the formula of each level. Any other text is its own one part.
func SplitLevels(cell string) (levels []string) {
	if !strings.Contains(cell, "|") || len(cell) > MaxListSize {
		return []string{cell}
	}
	start := 0
	for _, t := range scan(cell) {
		if t.kind == tokenUnknown && t.text == "|" || t.kind == tokenEnd {
			levels, start = append(levels, strings.TrimSpace(cell[start:t.start])), t.end
		}
	}
	return levels
}
