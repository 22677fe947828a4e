package snapshot

import (
	"bytes"
	"encoding/base64"
	"slices"
)

// Encode writes the file as JSON.
//
// The units' columns may be hundreds of megabytes. The library would copy all of those several
// times, and the whole process waits for the collector during such a copy. So it writes the file
// without them, and they go straight to their places.
func (f *File) Encode() []byte {
	if f.State.Units == nil {
		return encode(f)
	}
	file, units, size := *f, *f.State.Units, 0
	file.State.Units, units.Kinds = &units, slices.Clone(units.Kinds)
	for i, kind := range units.Kinds {
		units.Kinds[i].Columns = nil
		for _, column := range kind.Columns {
			size += base64.StdEncoding.EncodedLen(len(column)) + len(`"",`)
		}
	}
	rest := encode(&file)
	data := make([]byte, 0, len(rest)+size)
	for _, kind := range f.State.Units.Kinds {
		// No text can hold this, since its quotes would be escaped.
		var before []byte
		before, rest, _ = bytes.Cut(rest, []byte(`"columns":null`))
		data = append(append(data, before...), `"columns":[`...)
		for i, column := range kind.Columns {
			if i > 0 {
				data = append(data, ',')
			}
			data = append(base64.StdEncoding.AppendEncode(append(data, '"'), column), '"')
		}
		data = append(data, ']')
	}
	return append(data, rest...)
}
