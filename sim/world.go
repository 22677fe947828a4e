package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// WorldData is one world: its things, its events and its clock.
type WorldData struct {
	// serial counts the run's worlds from 1.
	serial   int64
	script   int32
	tick     int64
	disposed bool

	things []*thing
	flows  *FlowSession
	// driven are the stocks that time can change, and cyclers the producers with a cycle.
	driven  []*stock
	cyclers []*producer
	// series are the things that are charted.
	series []*thing
	// outlook is valid while the rates of the next tick are known, and replan
	// true until the stocks have taken them.
	outlook memo
	replan  bool
	// nextPayment is the next tick on which a cycle must pay by itself.
	nextPayment int64
}

// A thing is the state of one definition.
type thing struct {
	*bytecode.Thing
	id    bytecode.ThingID
	world *WorldData
	// changed stirs the readers of value, count and reached.
	changed source
	// value is a variable's. start is what it, or the stock, began as.
	value, start value
	// count is how many were bought, or how often a layer was taken.
	count     num.Number
	reached   bool
	reachedAt int64
	// noted says that it was bought since the session was made or restored, whatever resets came after.
	noted bool

	stock    *stock
	producer *producer
	sale     *sale
	// factors holds the products of the factors on its output and its speed.
	factors [2]*product
	// mark lets a bot compare two lists of things in one go, and a loop note each thing once.
	mark uint64
}

// build makes a world of a script, and puts it on the blackboard.
func (s *Session) build(script int32) *WorldData {
	w := s.newWorld(script)
	s.initialize(script, w)
	return w
}

// newWorld makes a world whose things are all zero, in place of the last one.
func (s *Session) newWorld(script int32) *WorldData {
	w := &WorldData{serial: 1, script: script, nextPayment: never}
	if old := s.last; old != nil {
		w.serial = old.serial + 1
		for _, t := range old.things {
			s.things[t.id] = nil
		}
		for i, declared := range s.code.Slots {
			if s.code.Sites[declared.Site].Script == old.script {
				s.slots[i] = slot{}
			}
		}
		clear(s.draws)
	}
	s.last, s.blackboard.world = w, w
	s.forgetMoving()
	s.touch(&s.blackboard.changed)
	s.stirred = true
	s.newUnits(w)
	w.things = s.createThings(script, w)
	w.flows = s.newFlowSession(script)
	for _, t := range w.things {
		if t.stock != nil && (len(t.stock.lines) > 0 || t.Cap != 0) {
			w.driven = append(w.driven, t.stock)
		}
		if t.Cycle != 0 {
			w.cyclers = append(w.cyclers, t.producer)
		}
	}
	// Making a world is dear, so a loop that makes worlds must use its budget up sooner.
	s.spent += int64(100 * (1 + len(w.things)))
	return w
}

func (s *Session) createThings(script int32, w *WorldData) []*thing {
	ids := s.code.Scripts[script].Things
	things := make([]*thing, len(ids))
	for i, id := range ids {
		t := &thing{Thing: &s.code.Things[id], id: id, world: w}
		if t.Kind == bytecode.Resource || t.Kind == bytecode.Generator {
			t.stock = &stock{thing: t, limit: live{code: t.Cap}, cachedAt: -1}
		}
		for stat := range t.factors {
			t.factors[stat] = newProduct(t.Factors[stat], id)
		}
		things[i], s.things[id] = t, t
	}
	for _, t := range things {
		if t.Kind == bytecode.Generator || t.Kind == bytecode.Income {
			t.producer = s.newProducer(t)
		}
		if t.Kind == bytecode.Generator || t.Kind == bytecode.Upgrade {
			t.sale = s.newSale(t)
		}
	}
	return things
}

// initialize gives a script's things their starting values.
func (s *Session) initialize(script int32, w *WorldData) {
	for _, id := range s.code.Scripts[script].Init {
		t := s.things[id]
		if t.Initial == 0 {
			continue
		}
		result := s.evaluate(t.Initial)
		t.start = s.load(result.Type, result.Reg)
		s.at = t.Site
		if t.stock != nil && t.start.number.Sign() < 0 {
			s.fail("%s cannot start below zero, but it would start at %s; keep a debt in a Variable", t.Name, t.start.number)
		}
		s.restart(t)
	}
	if w == nil {
		return
	}
	// A cap may read any starting value, so stocks meet their caps last.
	for _, st := range w.driven {
		s.meetCap(st)
	}
}

// restart gives a variable or a stock its starting value.
func (s *Session) restart(t *thing) {
	if t.stock == nil {
		t.value = t.start
		s.touch(&t.changed)
		return
	}
	s.setStock(t.stock, bytecode.Greater(sixtieths(t.start.number), zero))
}

// thingAt is the thing in a ref register.
func (s *Session) thingAt(ref num.Fixed) *thing {
	if ref <= 0 {
		s.fail("this ref holds nothing; test it with exists() first")
	}
	if bytecode.IsUnit(ref) {
		s.fail("this ref holds a unit, %s, but a definition is needed", s.nameUnit(ref))
	}
	t := s.things[ref]
	if t == nil || s.cx.flow != nil && t.world != nil && t.world.disposed {
		s.fail("%w: %s belongs to a world that has been disposed", ErrInvalidOperation, s.code.Things[ref].Name)
	}
	return t
}

// meetCap brings a stock that has just been given its starting value down to its cap.
func (s *Session) meetCap(st *stock) {
	if st == nil {
		return
	}
	if limit, capped := s.capOf(st); capped && st.base.Cmp(limit) > 0 {
		s.setStock(st, limit)
	}
}

// amount is what the thing's stock holds now.
func (t *thing) amount() num.Number { return amountOf(t.stock.held(t.world.tick)) }
