package sim

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// ErrParameter is the cause of an unknown parameter, or of a value that it cannot take.
var ErrParameter = errors.New("bad parameter")

// parseParameters reads the values given for parameters.
func parseParameters(code *bytecode.Program, texts map[string]string) (map[bytecode.ThingID]num.Number, error) {
	given := map[bytecode.ThingID]num.Number{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		id, hint := find(code, code.Parameters, name, bytecode.Parameter)
		if id == bytecode.None {
			return nil, fmt.Errorf("%w: no parameter is named %q%s", ErrParameter, name, hint)
		}
		value, err := formula.ParseNumber(texts[name])
		if err != nil {
			return nil, fmt.Errorf("%w: %s=%s: %w", ErrParameter, name, texts[name], err)
		}
		if other, twice := given[id]; twice && other.Cmp(value) != 0 {
			return nil, fmt.Errorf("%w: %s is given twice, as %s and as %s", ErrParameter, name, other, value)
		}
		given[id] = value
	}
	return given, nil
}

// find looks a thing of some kinds up by name. Failing that, it gives a hint to add to the message.
func find(code *bytecode.Program, among []bytecode.ThingID, name string, kinds ...bytecode.Kind) (id bytecode.ThingID, hint string) {
	var ids []bytecode.ThingID
	var names []string
	for _, id := range among {
		if t := &code.Things[id]; slices.Contains(kinds, t.Kind) {
			ids, names = append(ids, id), append(names, t.Name)
		}
	}
	i, hint := indexOfName(names, name)
	if i < 0 {
		return bytecode.None, hint
	}
	return ids[i], ""
}

func indexOfName(names []string, name string) (index int, hint string) {
	folded := formula.Fold(name)
	if i := slices.IndexFunc(names, func(n string) bool { return formula.Fold(n) == folded }); i >= 0 {
		return i, ""
	}
	if near := formula.Suggest(name, names); near != "" {
		hint = fmt.Sprintf("; did you mean %q?", near)
	}
	return -1, hint
}

// setParameters gives each parameter its value, and then holds those that were given to their ranges.
func setParameters(m *vm.Machine, given map[bytecode.ThingID]num.Number) error {
	for _, id := range m.Code.Parameters {
		t := &m.Code.Things[id]
		value, isGiven := given[id]
		if !isGiven {
			value = m.Number(t.Initial)
		}
		m.Numbers[t.Reg] = value
	}
	for _, id := range m.Code.Parameters {
		t := &m.Code.Things[id]
		switch value, isGiven := given[id]; {
		case !isGiven:
		case t.Min != 0 && value.Cmp(m.Number(t.Min)) < 0:
			return fmt.Errorf("%w: %s is %s, below its min of %s", ErrParameter, t.Name, value, m.Number(t.Min))
		case t.Max != 0 && value.Cmp(m.Number(t.Max)) > 0:
			return fmt.Errorf("%w: %s is %s, above its max of %s", ErrParameter, t.Name, value, m.Number(t.Max))
		}
	}
	return nil
}

// givenParameters finds the parameters whose values differ from what the project would make them.
func (s *Session) givenParameters() map[bytecode.ThingID]num.Number {
	given := map[bytecode.ThingID]num.Number{}
	for _, id := range s.code.Parameters {
		t := &s.code.Things[id]
		value, own := s.m.Numbers[t.Reg], false
		if _ = s.m.Try(func() { own = s.m.Number(t.Initial).Cmp(value) == 0 }); !own {
			given[id] = value
		}
	}
	return given
}
