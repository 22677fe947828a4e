package formula

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxNameLength is the most characters in a name.
const MaxNameLength = 200

// MaxListSize is the most bytes in a list of names.
const MaxListSize = 1 << 20

// Fold returns the key under which a name is looked up. Names that differ only in letter case, in spacing or in how
// their accents are encoded have the same key.
func Fold(name string) string {
	plain := func(r rune) bool { return ' ' <= r && r <= unicode.MaxASCII }
	if span(name, plain) == len(name) && !strings.Contains(name, "  ") {
		return strings.ToLower(strings.TrimSpace(name))
	}
	name = strings.Join(strings.FieldsFunc(name, isBlank), " ")
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))
}

// ValidName says why a formula could not refer to name, if it could not.
func ValidName(name string) error {
	name = strings.TrimFunc(name, isBlank)
	switch {
	case name == "":
		return nameEmpty.With()
	case utf8.RuneCountInString(name) > MaxNameLength:
		return nameTooLong.With(MaxNameLength)
	case strings.ContainsAny(name, "[]"):
		return nameHasBrackets.With()
	case strings.ContainsFunc(name, unicode.IsControl):
		return nameHasControl.With()
	}
	return nil
}

// Quote returns a name as a formula spells it: in square brackets, unless it is one plain word.
func Quote(name string) string {
	name = strings.TrimFunc(name, isBlank)
	if span(name, startsName) > 0 && span(name, continuesName) == len(name) && !isKeyword(name) {
		return name
	}
	return "[" + name + "]"
}

// Rename rewrites each use of the name from in a formula, even one that does not parse. Fields and functions that are
// spelt the same stay, as does the spacing.
func Rename(src, from, to string) string {
	return RenameIf(src, from, to, func(string) bool { return true })
}

// RenameIf is [Rename] for some uses. It asks chosen about each, with the folded name of the table
// if the use may be the name of a row, as in Stages[Forest], and else with "".
func RenameIf(src, from, to string, chosen func(table string) bool) string {
	from, to = Fold(from), Quote(to)
	var out strings.Builder
	copied, tokens := 0, scan(src)
	for i, t := range tokens {
		if t.kind != tokenName || i > 0 && tokens[i-1].is(".") || isCall(src, t, tokens[i+1]) || isLibrary(src, tokens[i:]) || Fold(t.text) != from {
			continue
		}
		table := ""
		if i > 1 && tokens[i-2].kind == tokenName && tokens[i-1].is("[") && tokens[i+1].is("]") {
			table = Fold(tokens[i-2].text)
		}
		if !chosen(table) {
			continue
		}
		out.WriteString(src[copied:t.start])
		// Brackets may have been all that parted the name from a keyword, as in not[Wizard tower].
		if i > 0 && tokens[i-1].end == t.start && isKeyword(tokens[i-1].text) {
			out.WriteByte(' ')
		}
		out.WriteString(to)
		if tokens[i+1].start == t.end && isKeyword(tokens[i+1].text) {
			out.WriteByte(' ')
		}
		copied = t.end
	}
	return out.String() + src[copied:]
}

// listed returns the names in a list, with their places.
func listed(list string) []token {
	var names []token
	for at := 0; at < len(list); {
		start := at + span(list[at:], isBlank)
		end := start
		if strings.HasPrefix(list[start:], "[") {
			end += strings.IndexAny(list[start+1:], "[]") + 1
		}
		end += span(list[end:], func(r rune) bool { return r != ',' })
		typed := strings.TrimRightFunc(list[start:end], isBlank)
		name := typed
		if strings.HasPrefix(typed, "[") && strings.IndexByte(typed, ']') == len(typed)-1 {
			name = strings.TrimFunc(typed[1:len(typed)-1], isBlank)
		}
		if name != "" {
			names = append(names, token{tokenName, start, start + len(typed), name})
		}
		at = end + 1
	}
	return names
}

// SplitNames returns the names in a list such as "Farm, Wizard tower". Only a name with a comma needs square brackets.
func SplitNames(list string) []string {
	var names []string
	for _, t := range listed(list) {
		names = append(names, t.text)
	}
	return names
}

// RenameInList rewrites each use of the name from in a list of names.
func RenameInList(list, from, to string) string {
	return RenameInListIf(list, from, to, func(string) bool { return true })
}

// RenameInListIf is [RenameIf] for a list of names.
func RenameInListIf(list, from, to string, chosen func(table string) bool) string {
	from, to = Fold(from), strings.TrimFunc(to, isBlank)
	bare := to
	if strings.Contains(to, ",") {
		to = Quote(to)
	}
	var out strings.Builder
	copied := 0
	for _, t := range listed(list) {
		if Fold(t.text) == from && chosen("") {
			out.WriteString(list[copied:t.start] + to)
			copied = t.end
		} else if e, _ := Parse(list[t.start:t.end]); e != nil && (e.Kind == Index || e.Kind == Field && e.Args[0].Kind == Index) {
			out.WriteString(list[copied:t.start] + RenameIf(list[t.start:t.end], from, bare, chosen))
			copied = t.end
		}
	}
	return out.String() + list[copied:]
}

// Suggest returns the candidate that name is most likely a misspelling of, the first among equals, or "" when none is near.
func Suggest(name string, candidates []string) string {
	name = Fold(name)
	length := utf8.RuneCountInString(name)
	if length > MaxNameLength {
		return ""
	}
	best, bound := "", min((length+1)/3, 4)+1
	for _, candidate := range candidates {
		folded := Fold(candidate)
		if gap := utf8.RuneCountInString(folded) - length; max(gap, -gap) >= bound {
			continue
		}
		distance := levenshtein.ComputeDistance(name, folded)
		if distance == 2 && isSwap([]rune(name), []rune(folded)) {
			distance = 1
		}
		if distance < bound {
			best, bound = candidate, distance
		}
	}
	return best
}

// isSwap reports whether b is a with two neighbouring letters exchanged, which is one slip and not two.
func isSwap(a, b []rune) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			a[i], a[i+1] = a[i+1], a[i]
			return string(a) == string(b)
		}
	}
	return false
}
