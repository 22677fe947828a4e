package economy

import "tickloom/sim/internal/snapshot"

// Save writes every thing that has a state.
func (e *Economy) Save(keys snapshot.Keys) []snapshot.Thing {
	list := make([]snapshot.Thing, 0, len(e.things))
	for _, t := range e.things {
		if t == nil {
			continue
		}
		if list = append(list, snapshot.Thing{At: keys.Site(t.Site)}); !t.kind.save(&list[len(list)-1], keys) {
			list = list[:len(list)-1]
		}
	}
	return list
}

// Lost lists the items that were bought, and then reset.
func (e *Economy) Lost(keys snapshot.Keys) (list []string) {
	for _, t := range e.world {
		if t.sale != nil && t.sale.noted && t.sale.bought.IsZero() {
			list = append(list, keys.Site(t.Site))
		}
	}
	return list
}

// Restore gives the things of a new world their saved states.
func (e *Economy) Restore(list []snapshot.Thing, lost []string, x *snapshot.Index) {
	for i := range list {
		saved := &list[i]
		t := e.saved(saved.At, x)
		snapshot.Require((t.stock != nil) == (saved.Stock != nil) && (t.Cycle != 0) == (saved.Clock != nil), saved.At)
		if t.kind.restore(saved, x); t.sale != nil {
			t.sale.noted = !t.sale.bought.IsZero()
		}
	}
	for _, key := range lost {
		e.SavedItem(key, x).sale.noted = true
	}
}

func (e *Economy) saved(key string, x *snapshot.Index) *Thing {
	t := e.things[x.ThingAt(key)]
	snapshot.Require(t != nil, key)
	return t
}

// SavedItem is the generator or upgrade that a snapshot names.
func (e *Economy) SavedItem(key string, x *snapshot.Index) *Thing {
	t := e.saved(key, x)
	snapshot.Require(t.sale != nil, key)
	return t
}
