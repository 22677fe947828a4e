package replay

import (
	"errors"
	"maps"
	"reflect"
	"slices"
)

// A Change is one step from a project's JSON to an edited one's. At is a path of keys and indexes. In a list, Cut
// items there give way to those of Put. In an object, the key takes the one value of Put, or is removed.
type Change struct {
	At  []any `json:"at"`
	Cut int   `json:"cut,omitempty"`
	Put []any `json:"put,omitempty"`
}

var errMisfit = errors.New("its changes do not fit the project")

// differ appends the changes from one value at a path to another. Both are objects, or both lists.
func differ(changes []Change, path []any, old, edited any) []Change {
	into := func(step any, cut int, a, b any) {
		at := append(slices.Clip(path), step)
		switch kind := reflect.ValueOf(a).Kind(); {
		case reflect.DeepEqual(a, b):
		case kind == reflect.ValueOf(b).Kind() && (kind == reflect.Map || kind == reflect.Slice):
			changes = differ(changes, at, a, b)
		default:
			changes = append(changes, Change{at, cut, []any{b}})
		}
	}
	if was, isObject := old.(map[string]any); isObject {
		now := edited.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(was)) {
			if _, kept := now[key]; !kept {
				changes = append(changes, Change{At: append(slices.Clip(path), key)})
			}
		}
		for _, key := range slices.Sorted(maps.Keys(now)) {
			into(key, 0, was[key], now[key])
		}
		return changes
	}
	was, now, first := old.([]any), edited.([]any), 0
	if len(was) == len(now) {
		for i := range was {
			into(float64(i), 1, was[i], now[i])
		}
		return changes
	}
	for first < min(len(was), len(now)) && reflect.DeepEqual(was[first], now[first]) {
		first++
	}
	for was, now = was[first:], now[first:]; len(was) > 0 && len(now) > 0 && reflect.DeepEqual(was[len(was)-1], now[len(now)-1]); {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	return append(changes, Change{append(slices.Clip(path), float64(first)), len(was), now})
}

// apply gives a value with the change made at the rest of its path. The two share whatever it leaves alone.
func (c *Change) apply(value any, path []any) (_ any, err error) {
	if len(path) == 0 {
		return nil, errMisfit
	}
	object, isObject := value.(map[string]any)
	if key, isKey := path[0].(string); isObject && isKey {
		switch object = maps.Clone(object); {
		case len(path) > 1:
			object[key], err = c.apply(object[key], path[1:])
		case len(c.Put) > 0:
			object[key] = c.Put[0]
		default:
			delete(object, key)
		}
		return object, err
	}
	list, isList := value.([]any)
	number, isIndex := path[0].(float64)
	switch i := int(number); {
	case !isList || !isIndex || number < 0 || number > float64(len(list)):
	case len(path) == 1 && c.Cut >= 0 && c.Cut <= len(list)-i:
		return append(append(append([]any{}, list[:i]...), c.Put...), list[i+c.Cut:]...), nil
	case len(path) > 1 && i < len(list):
		list = slices.Clone(list)
		list[i], err = c.apply(list[i], path[1:])
		return list, err
	}
	return nil, errMisfit
}
