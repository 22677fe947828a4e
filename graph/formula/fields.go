package formula

import "strings"

// MaxFields bounds the fields that a unit kind lists, and so the memory of a million units.
const MaxFields = 64

// A UnitField is one entry of a list such as "hp = 100, home: vec".
type UnitField struct {
	Name string
	// Type is as it was typed or, if it was left out, what the starting value implies.
	Type string
	// Start is the starting value, if Starts.
	Start  string
	Starts bool
}

// SplitFields reads a unit kind's list of fields, up to the first that is past [MaxFields].
func SplitFields(list string) (fields []UnitField) {
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		head, start, starts := strings.Cut(entry, "=")
		name, typeName, typed := strings.Cut(head, ":")
		f := UnitField{strings.TrimSpace(name), strings.TrimSpace(typeName), strings.TrimSpace(start), starts}
		if !typed {
			if f.Type = "fixed"; strings.EqualFold(f.Start, "true") || strings.EqualFold(f.Start, "false") {
				f.Type = "bool"
			}
		}
		if fields = append(fields, f); len(fields) > MaxFields {
			break
		}
	}
	return fields
}

// IsWord reports whether a name needs no brackets, as a field's must not.
func IsWord(name string) bool { return ValidName(name) == nil && Quote(name) == name }

// RenameField rewrites each read of the field from in a formula, even one that does not parse. It asks
// chosen about each, with the folded name before the dot, or with "" if more than a name stands there.
func RenameField(src, from, to string, chosen func(owner string) bool) string {
	from = Fold(from)
	var out strings.Builder
	copied, tokens := 0, scan(src)
	for i, t := range tokens {
		if i < 2 || t.kind != tokenName || !tokens[i-1].is(".") || Fold(t.text) != from {
			continue
		}
		owner := ""
		if tokens[i-2].kind == tokenName && (i == 2 || !tokens[i-3].is(".")) {
			owner = Fold(tokens[i-2].text)
		}
		if chosen(owner) {
			out.WriteString(src[copied:t.start] + to)
			copied = t.end
		}
	}
	return out.String() + src[copied:]
}
