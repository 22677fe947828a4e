package formula

import (
	"slices"
	"strings"
)

// A Part is a stretch of a text, in bytes.
type Part struct{ Start, End int }

// An Amount is one entry of a list such as "Wood: 3, Stone: 2 * Level".
type Amount struct {
	// Formula is empty, at zero, in an entry that is only a name.
	Name, Formula Part
}

// SplitAmounts finds the entries of a list. Commas and colons inside brackets of either kind part nothing.
func SplitAmounts(list string) (entries []Amount) {
	start, colon, depth := 0, -1, 0
	end := func(at int) {
		switch {
		case colon >= 0:
			entries = append(entries, Amount{Part{start, colon}, Part{colon + 1, at}})
		case strings.TrimFunc(list[start:at], isBlank) != "":
			entries = append(entries, Amount{Name: Part{start, at}})
		}
		start, colon = at+1, -1
	}
	for at, r := range list {
		switch {
		case strings.ContainsRune("([（", r):
			depth++
		case strings.ContainsRune(")]）", r):
			depth = max(depth-1, 0)
		case depth > 0:
		case r == ':' && colon < 0:
			colon = at
		case r == ',':
			end(at)
		}
	}
	end(len(list))
	return entries
}

// RewriteAmounts replaces each name and each formula of a list.
func RewriteAmounts(list string, name, formula func(text string) string) string {
	for _, entry := range slices.Backward(SplitAmounts(list)) {
		if f := entry.Formula; f.End > 0 {
			list = list[:f.Start] + formula(list[f.Start:f.End]) + list[f.End:]
		}
		list = list[:entry.Name.Start] + name(list[entry.Name.Start:entry.Name.End]) + list[entry.Name.End:]
	}
	return list
}

// RenameInEntry rewrites the name of one entry of a list of amounts, as [RenameInListIf] does. A name that would part the entry gets brackets.
func RenameInEntry(entry, from, to string, chosen func(table string) bool) string {
	if names := listed(entry); len(names) == 1 && Fold(names[0].text) == Fold(from) && chosen("") && strings.ContainsAny(to, ":()（）") {
		return entry[:names[0].start] + Quote(to) + entry[names[0].end:]
	}
	return RenameInListIf(entry, from, to, chosen)
}
