package graph

import (
	"cmp"
	"maps"
	"slices"
)

// changeScenario makes an edit to one scenario, so that people can work on different ones at once.
func (b *batch) changeScenario(e Edit) error {
	all := slices.Clone(b.head.Scenarios)
	var err error
	switch at := slices.IndexFunc(all, isNamed(e.ID)); {
	case e.Op == opAddScenario:
		all, err = b.addScenario(e, all)
	case at < 0:
		err = conflict(scenarioGone.With(e.ID))
	case slices.ContainsFunc(all[at+1:], isNamed(e.ID)):
		err = conflict(ambiguousScenario.With(e.ID, opSetScenarios))
	case e.Op == opRemoveScenario:
		if err = expect(b, e, all[at], (*reader).scenario); err == nil {
			b.record(Edit{Op: e.Op, ID: e.ID}, Edit{Op: opAddScenario, Row: at + 1, Value: encode(all[at])})
			all = slices.Delete(all, at, at+1)
		}
	case e.Op == opRenameScenario:
		err = b.renameScenario(e, &all[at])
	default:
		err = b.setScenario(e, &all[at])
	}
	if err == nil {
		b.size -= weight(&b.head)
		b.head.Scenarios = all
		b.size += weight(&b.head)
	}
	return err
}

func isNamed(name string) func(Scenario) bool {
	return func(s Scenario) bool { return s.Name == name }
}

func (b *batch) checkScenarioName(name string) error {
	if slices.ContainsFunc(b.head.Scenarios, isNamed(name)) {
		return conflict(scenarioNameTaken.With(name))
	}
	return nil
}

func (b *batch) addScenario(e Edit, all []Scenario) ([]Scenario, error) {
	s, err := decode(e, e.Value, (*reader).scenario)
	if err := cmp.Or(err, b.checkScenarioName(s.Name)); err != nil {
		return nil, err
	}
	at := len(all)
	if e.Row > 0 {
		at = min(at, e.Row-1)
	}
	b.record(Edit{Op: e.Op, Row: at + 1, Value: encode(s)}, Edit{Op: opRemoveScenario, ID: s.Name, Was: encode(s)})
	return slices.Insert(all, at, s), nil
}

func (b *batch) renameScenario(e Edit, s *Scenario) error {
	name, err := decode(e, e.Value, (*reader).name)
	if err == nil && name != s.Name {
		err = b.checkScenarioName(name)
	}
	if err == nil {
		b.record(Edit{Op: e.Op, ID: s.Name, Value: encode(name)}, Edit{Op: e.Op, ID: name, Value: encode(s.Name)})
		s.Name = name
	}
	return err
}

func (b *batch) setScenario(e Edit, s *Scenario) error {
	if e.Port == "" {
		return editNeedsParameter.With(e.Op)
	}
	var value any
	if text, ok := s.Values[e.Port]; ok {
		value = text
	}
	err := swap(b, e, &value, func(r *reader) any {
		value := r.value()
		if _, isText := value.(string); !isText && value != nil {
			r.fail(parameterNotText.With())
		}
		return value
	})
	values := map[string]string{}
	maps.Copy(values, s.Values)
	delete(values, e.Port)
	if text, ok := value.(string); ok {
		values[e.Port] = text
	}
	s.Values = values
	return err
}
