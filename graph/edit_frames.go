package graph

import (
	"encoding/json"
	"maps"
)

func (b *batch) addFrame(s *sheet, e Edit) error {
	f, err := decode(e, e.Value, (*reader).frame)
	if err != nil {
		return err
	}
	if s.frames.has(f.ID) {
		return conflict(frameIDTaken.With(s.title(), f.ID))
	}
	insert(b, &s.frames, e, f.ID, f, opRemoveFrame)
	return nil
}

func (b *batch) removeFrame(s *sheet, e Edit) error {
	f, err := find(b, &s.frames, e)
	if err == nil {
		err = expect(b, e, f, (*reader).frame)
	}
	if err == nil {
		extract(b, &s.frames, e, f, opAddFrame)
	}
	return err
}

// setFrame changes only the members that it is given, so that one person can move a frame while another writes in it.
func (b *batch) setFrame(s *sheet, e Edit) error {
	old, err := find(b, &s.frames, e)
	if err != nil {
		return err
	}
	over := func(r *reader) Frame { return r.frameOver(old) }
	next, err := decode(e, e.Value, over)
	if err == nil {
		err = expect(b, e, old, over)
	}
	if err != nil {
		return err
	}
	if next.ID != e.ID {
		return forbid(frameIDFixed.With())
	}
	applied := Edit{Op: e.Op, Graph: e.Graph, ID: e.ID, Value: changedMembers(old, next)}
	inverse := applied
	inverse.Value, inverse.Was = changedMembers(next, old), applied.Value
	b.record(applied, inverse)
	exchange(b, &s.frames, e.ID, old, next)
	return nil
}

// changedMembers gives those of a frame's members that another has differently. One that it lacks is null.
func changedMembers(from, to Frame) json.RawMessage {
	var was, now map[string]any
	// The writer's output is sound.
	_, _ = json.Unmarshal(encode(from), &was), json.Unmarshal(encode(to), &now)
	for key := range was {
		if _, kept := now[key]; !kept {
			now[key] = nil
		}
	}
	maps.DeleteFunc(now, func(key string, value any) bool { return was[key] == value })
	changed, _ := json.Marshal(now)
	return changed
}
