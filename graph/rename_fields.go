package graph

import (
	"slices"
	"strings"

	"tickloom/graph/formula"
)

// The node type that lists a unit's fields, and the inputs that hold the name of one.
const (
	unitKindType = "world.unitKind"
	fieldsKey    = "fields"
	fieldKey     = "field"
	healthKey    = "health"
)

// everyUnitHas lists the fields that no kind may list again.
var everyUnitHas = []string{"id", "owner", "pos", "selected"}

// renameFields sets a Unit Kind's list of fields. Where a new name of the same type
// stands in the place of one that has gone, it rewrites the uses of that.
func (b *batch) renameFields(home *sheet, kind *Node, e Edit, list string) error {
	if err := b.apply(Edit{Op: opSetValue, Graph: e.Graph, ID: e.ID, Port: fieldsKey, Value: encode(list), Was: e.Was}); err != nil {
		return err
	}
	before, after := formula.SplitFields(kind.Values[fieldsKey]), formula.SplitFields(list)
	if max(len(before), len(after)) > formula.MaxFields {
		return nil
	}
	for i, field := range after[:min(len(before), len(after))] {
		old := before[i]
		if hasField(after, old.Name) || hasField(before, field.Name) || !sameName(old.Type, field.Type) || !formula.IsWord(old.Name) {
			continue
		}
		if err := b.renameField(home, kind.ID, old.Name, field.Name); err != nil {
			return err
		}
	}
	return nil
}

func hasField(fields []formula.UnitField, name string) bool {
	return slices.ContainsFunc(fields, func(f formula.UnitField) bool { return sameName(f.Name, name) })
}

// renameField rewrites the uses of a field that the kind no longer lists.
func (b *batch) renameField(home *sheet, kind, old, name string) error {
	var objection error
	if !formula.IsWord(name) {
		objection = forbid(fieldNotOneWord.With(old))
	} else if slices.Contains(everyUnitHas, formula.Fold(name)) {
		objection = forbid(fieldBuiltIn.With(old, name))
	}
	ofUnit := b.catalogue.fieldOwners(old)
	slots := slices.DeleteFunc(b.slots(home), func(s slot) bool { return s.at.ID != kind || s.port.Key != healthKey })
	for _, s := range b.fieldScope(home, old) {
		slots = append(slots, slices.DeleteFunc(b.slots(s), func(s slot) bool { return s.port.Key == healthKey })...)
	}
	edits, err := b.rewrite(slots, name, objection, func(s slot, name string) string { return s.fieldRenamed(old, name, ofUnit) })
	if err != nil {
		return err
	}
	return b.all(edits)
}

// fieldOwners tells what may stand before the dot where a unit's field is read. Farm.price and pos.x are spelt like a unit's own price and x.
func (c *Catalogue) fieldOwners(field string) func(owner string) bool {
	unitsOnly := !sameName(field, "x") && !sameName(field, "y") &&
		!slices.ContainsFunc(c.types, func(t NodeType) bool { return slices.Contains(t.Reads, formula.Fold(field)) })
	return func(owner string) bool { return owner == "unit" || unitsOnly && owner != "row" }
}

// fieldRenamed gives the slot's text with each use of one of a unit's fields changed to another.
func (s slot) fieldRenamed(old, name string, ofUnit func(owner string) bool) string {
	switch {
	case s.holdsFormula():
		return formula.RenameField(s.text, old, name, ofUnit)
	case s.holdsAmounts():
		return formula.RewriteAmounts(s.text, strings.Clone, func(text string) string { return formula.RenameField(text, old, name, ofUnit) })
	case s.port.Field == TextField && (s.port.Key == fieldKey || s.port.Key == healthKey) && sameName(s.text, old):
		return strings.TrimSpace(name)
	}
	return s.text
}

// fieldScope lists the graphs in which a field's name can have meant only the one that has gone from home.
func (b *batch) fieldScope(home *sheet, name string) []*sheet {
	lists := func(s *sheet) bool {
		return slices.ContainsFunc(s.nodes.items(), func(n *Node) bool {
			return n.Type == unitKindType && hasField(formula.SplitFields(n.Values[fieldsKey]), name)
		})
	}
	sheets := b.sheets.items()
	switch {
	case lists(home):
		return nil
	case slices.ContainsFunc(sheets, lists):
		return []*sheet{home}
	}
	return sheets
}
