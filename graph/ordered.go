package graph

// ordered is a list of items by id, in which every change takes constant time.
type ordered[T any] struct {
	entries     map[string]*entry[T]
	first, last *entry[T]
}

type entry[T any] struct {
	id         string
	item       T
	prev, next *entry[T]
}

func (o *ordered[T]) get(id string) (item T, ok bool) {
	if e := o.entries[id]; e != nil {
		return e.item, true
	}
	return item, false
}

func (o *ordered[T]) has(id string) bool { return o.entries[id] != nil }

// insert puts a new item ahead of the one with the id before, or last if there is none.
func (o *ordered[T]) insert(id string, item T, before string) {
	if o.entries == nil {
		o.entries = map[string]*entry[T]{}
	}
	e := &entry[T]{id: id, item: item, prev: o.last, next: o.entries[before]}
	if e.next != nil {
		e.prev = e.next.prev
	}
	*o.forward(e), *o.backward(e), o.entries[id] = e, e, e
}

func (o *ordered[T]) replace(id string, item T) { o.entries[id].item = item }

// remove takes an item out, and gives the id of the one that followed it.
func (o *ordered[T]) remove(id string) (follower string) {
	e := o.entries[id]
	*o.forward(e), *o.backward(e) = e.next, e.prev
	delete(o.entries, id)
	if e.next == nil {
		return ""
	}
	return e.next.id
}

// forward is the link that leads to e from the front.
func (o *ordered[T]) forward(e *entry[T]) **entry[T] {
	if e.prev == nil {
		return &o.first
	}
	return &e.prev.next
}

// backward is the link that leads to e from the back.
func (o *ordered[T]) backward(e *entry[T]) **entry[T] {
	if e.next == nil {
		return &o.last
	}
	return &e.next.prev
}

// items copies the list.
func (o *ordered[T]) items() []T {
	if o.first == nil {
		return nil
	}
	items := make([]T, 0, len(o.entries))
	for e := o.first; e != nil; e = e.next {
		items = append(items, e.item)
	}
	return items
}
