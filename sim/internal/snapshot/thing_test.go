package snapshot

import (
	"encoding/json"
	"reflect"
	"testing"

	"tickloom/sim/num"
)

// fill sets each part of a value in turn, and calls changed after each.
func fill(v reflect.Value, path string, changed func(path string)) {
	switch {
	case v.Type() == reflect.TypeFor[num.Number]():
		v.Set(reflect.ValueOf(num.FromInt(7)))
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte("7"))
	case v.Kind() == reflect.Struct:
		for field, part := range v.Fields() {
			fill(part, path+"."+field.Name, changed)
		}
		return
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		changed(path)
		fill(v.Elem(), path, changed)
		return
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		changed(path)
		fill(v.Index(0), path, changed)
		return
	case v.Kind() == reflect.String:
		v.SetString("7")
	default:
		v.SetInt(7)
	}
	changed(path)
}

func TestTheHashCoversAllThatIsSavedOfAThing(t *testing.T) {
	var saved Thing
	seen := map[string]bool{}
	note := func(path string) {
		var data digest
		if data.thing(&saved); seen[string(data)] {
			t.Errorf("the hash leaves out %s", path)
		}
		seen[string(data)] = true
	}
	note("")
	fill(reflect.ValueOf(&saved).Elem(), "thing", note)
}
