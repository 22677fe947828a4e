package snapshot

import (
	"cmp"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// typeNames spells the types.
var typeNames = []string{
	bytecode.Invalid: "", bytecode.Number: "number", bytecode.Fixed: "fixed", bytecode.Bool: "bool",
	bytecode.Vec: "vec", bytecode.Ref: "ref", bytecode.Handle: "handle", bytecode.Text: "text",
}

// Keys turns a program's indexes into the keys by which a snapshot names them.
type Keys struct {
	Code *bytecode.Program
	// Hashing is true if the state is saved only for its hash.
	Hashing bool
}

// Site is a site's key.
func (k Keys) Site(site bytecode.SiteID) string { return k.Code.Sites[site].Key }

func (k Keys) slot(slot int32) string {
	return k.Site(k.Code.Slots[slot].Site) + "." + k.Code.Slots[slot].Port
}

// Spell writes a value: a fixed number as its bits, and a ref as its thing's key or its unit's bits.
func (k Keys) Spell(t bytecode.Type, v vm.Value) string {
	switch {
	case t == bytecode.Invalid:
		return ""
	case t == bytecode.Number:
		return v.Number.String()
	case t == bytecode.Text:
		return k.Code.Texts[v.X]
	case t == bytecode.Vec:
		return fmt.Sprintf("%d %d", int64(v.X), int64(v.Y))
	case t != bytecode.Ref:
		return fmt.Sprint(int64(v.X))
	case v.X == 0:
		return ""
	case bytecode.IsUnit(v.X):
		return fmt.Sprintf("#%d", int64(v.X))
	}
	return k.Site(k.Code.Things[v.X].Site)
}

// Value writes a value with its type, under a key.
func (k Keys) Value(at string, v vm.Typed) Value {
	return Value{at, typeNames[v.Type], k.Spell(v.Type, v.Value)}
}

// ByKey sorts a list whose order is the compiler's own.
func ByKey(values []Value) []Value {
	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(a.At, b.At) })
	return values
}

// An Index turns a snapshot's keys back into a program's indexes. It faults at one that matches nothing.
type Index struct {
	Keys
	sites  map[string]bytecode.SiteID
	things map[string]bytecode.ThingID
	slots  map[string]int32
}

// NewIndex lists a program's keys.
func NewIndex(code *bytecode.Program) *Index {
	x := &Index{Keys{Code: code}, map[string]bytecode.SiteID{}, map[string]bytecode.ThingID{}, map[string]int32{}}
	for i, site := range code.Sites {
		x.sites[site.Key] = bytecode.SiteID(i)
	}
	for id := 1; id < len(code.Things); id++ {
		x.things[x.Site(code.Things[id].Site)] = bytecode.ThingID(id)
	}
	for i := range int32(len(code.Slots)) {
		x.slots[x.slot(i)] = i
	}
	return x
}

// Require faults unless what a key names fits the project.
func Require(fits bool, key string) {
	if !fits {
		vm.Fail("nothing matches %s", key)
	}
}

// Find looks a key up in a map.
func Find[T any](index map[string]T, key string) T {
	found, known := index[key]
	Require(known, key)
	return found
}

// IndexIn looks a key up in a list.
func IndexIn(list []string, key string) int {
	i := slices.Index(list, key)
	Require(i >= 0, key)
	return i
}

// SiteAt is the site that has a key.
func (x *Index) SiteAt(key string) bytecode.SiteID { return Find(x.sites, key) }

// ThingAt is the thing whose site has a key.
func (x *Index) ThingAt(key string) bytecode.ThingID { return Find(x.things, key) }

// Parse is the opposite of [Keys.Spell].
func (x *Index) Parse(t bytecode.Type, text string) (v vm.Value) {
	var err error
	switch {
	case t == bytecode.Invalid || t == bytecode.Ref && text == "":
	case t == bytecode.Number:
		v.Number, err = num.Parse(text)
	case t == bytecode.Text:
		v.X = num.Fixed(IndexIn(x.Code.Texts, text))
	case t == bytecode.Ref && text[0] == '#':
		_, err = fmt.Sscan(text[1:], (*int64)(&v.X))
		Require(bytecode.IsUnit(v.X), text)
	case t == bytecode.Ref:
		v.X = num.Fixed(x.ThingAt(text))
	case t == bytecode.Vec:
		_, err = fmt.Sscan(text, (*int64)(&v.X), (*int64)(&v.Y))
	default:
		_, err = fmt.Sscan(text, (*int64)(&v.X))
	}
	Require(err == nil, text)
	return v
}

// Typed is the opposite of [Keys.Value].
func (x *Index) Typed(saved Value) vm.Typed {
	t := bytecode.Type(IndexIn(typeNames, saved.Type))
	return vm.Typed{Type: t, Value: x.Parse(t, saved.Value)}
}
