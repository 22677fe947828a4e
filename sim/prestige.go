package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// prestige reads a layer's gain, resets what it resets, and then gives.
func (s *Session) prestige(layer *thing) {
	if layer.Kind != bytecode.Layer {
		s.fail("%s is %s, not a prestige layer", layer.Name, layer.Kind)
	}
	gain := s.gainOf(layer)
	s.at = layer.Site
	for _, id := range layer.Resets {
		t := s.things[id]
		s.restart(t)
		t.count = zero
		s.touch(&t.changed)
		if t.stock != nil {
			t.stock.earned = zero
		}
		if t.producer != nil {
			t.producer.clock = clock{}
			s.invalidate(&t.producer.potential)
		}
	}
	for _, id := range layer.Resets {
		s.meetCap(s.things[id].stock)
	}
	for _, id := range layer.Gives {
		s.change(s.things[id], gain)
	}
	layer.count = layer.count.Add(one)
	s.touch(&layer.changed)
	s.work += int64(10 * len(layer.Resets))
	s.note(layer, true)
}

func (s *Session) gainOf(layer *thing) num.Number {
	outer := s.cx
	s.cx = frame{}
	gain := s.evaluateNumber(layer.Gain)
	s.cx = outer
	return bytecode.Greater(gain, zero)
}
