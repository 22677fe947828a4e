package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A world adds the rows of one World graph.
type world struct {
	*Tables
	name   string
	code   *bytecode.Program
	survey *sim.Survey
	reader *reader
	levels int
	// thing is the one whose rows are being added.
	thing *bytecode.Thing
}

var kindNames = map[bytecode.Kind]string{
	bytecode.Generator: "generator", bytecode.Upgrade: "upgrade", bytecode.Recipe: "recipe", bytecode.Loot: "loot", bytecode.Job: "job",
}

// addScript adds a script's rows for as long as goOn says. Of what each seat has its own of, it takes the first seat's.
func (w *world) addScript(script *bytecode.Script, goOn func() bool) {
	for _, id := range script.Things {
		if w.thing = &w.code.Things[id]; w.thing.Seat <= 1 && !w.thing.Local && goOn() {
			w.addThing(id)
		}
	}
	for _, event := range script.Milestones {
		if t := &w.code.Things[event.Thing]; t.Seat <= 1 {
			w.addUnlock(t.Name, "milestone", event.Code)
		}
	}
	for _, action := range script.Actions {
		if w.code.Sites[action.Site].Seat <= 1 {
			w.addUnlock(action.Name, "action", action.Code)
		}
	}
}

func (w *world) addThing(id bytecode.ThingID) {
	t := w.thing
	switch kind := kindNames[t.Kind]; {
	case t.Kind == bytecode.Resource, t.Kind == bytecode.Warehouse:
		w.add(&w.Resources, w.value(t.Initial), w.value(t.Cap), w.formula(t.Cap, bytecode.None), t.Look.Description, t.Look.Icon, t.Look.Section)
	case t.Kind == bytecode.Layer:
		w.add(&w.Prestige, w.names(t.Gives), w.names(t.Resets), w.reader.read(t.Gain, bytecode.None).String())
	case kind != "":
		w.add(&w.Items, kind, w.value(t.Initial), w.value(t.Max), w.value(t.Refund), t.Look.Description, t.Look.Icon, t.Look.Section)
		w.addUnlock(t.Name, kind, t.Requires)
	}
	// What can never be bought is only ever given, so its price means nothing.
	if open := w.reader.read(t.Requires, bytecode.None); len(t.Costs) > 0 && (!open.constant() || !open.value.IsZero()) {
		w.addPrices(id)
	}
	w.addRates()
	w.addEffects(id)
	for _, term := range t.Yields {
		w.add(&w.Recipes, "gives", w.label(term.Stock), w.value(term.Amount), w.value(t.Seconds), w.value(t.Slots), w.formula(term.Amount, bytecode.None))
	}
	w.addLoot()
}

func (w *world) add(table *Table, cells ...string) {
	table.Rows = append(table.Rows, append([]string{w.name, labelOf(w.code, w.thing)}, cells...))
}

func labelOf(code *bytecode.Program, t *bytecode.Thing) string {
	if t.Name == "" && len(t.Outputs) > 0 {
		return code.Things[t.Outputs[0].Stock].Name + " income"
	}
	return t.Name
}

func (w *world) label(id bytecode.ThingID) string { return labelOf(w.code, &w.code.Things[id]) }

func (w *world) names(ids []bytecode.ThingID) string {
	var names []string
	for _, id := range ids {
		names = append(names, w.label(id))
	}
	return strings.Join(names, ", ")
}

// number works out a routine, or notes why it cannot be.
func (w *world) number(code bytecode.Code, target bytecode.ThingID) (value num.Number, text string) {
	if code == 0 {
		return value, ""
	}
	value, err := w.survey.Value(code, target)
	if err != nil {
		w.add(&w.Notes, fmt.Sprintf("a value is left empty: %v", err))
		return value, ""
	}
	return value, value.String()
}

func (w *world) value(code bytecode.Code) string {
	_, text := w.number(code, bytecode.None)
	return text
}

// formula is empty for a value that never changes.
func (w *world) formula(code bytecode.Code, target bytecode.ThingID) string {
	if t := w.reader.read(code, target); !t.constant() {
		return t.String()
	}
	return ""
}

func (w *world) addPrices(id bytecode.ThingID) {
	totals, priced := map[string]num.Number{}, 0
	err := w.survey.Prices(id, w.levels, func(level int, currency string, price num.Number) {
		totals[currency], priced = totals[currency].Add(price), level
		w.add(&w.Prices, strconv.Itoa(level), currency, price.String(), totals[currency].String())
		if t := w.thing; level == 1 && t.Kind == bytecode.Recipe && !price.IsZero() {
			w.add(&w.Recipes, "takes", currency, price.String(), w.value(t.Seconds), w.value(t.Slots), "")
		}
	})
	if err != nil {
		w.add(&w.Notes, fmt.Sprintf("level %d has no price: %v", priced+1, err))
	}
	// The prices follow the item's own count, but not the rest of the game.
	own := w.reader.ref(id).text + "."
	for _, code := range append([]bytecode.Code{w.thing.Growth}, amountsOf(w.thing.Costs)...) {
		if t := w.reader.read(code, id); t.names(func(name string) bool { return name != "n" && !strings.HasPrefix(name, own) }) {
			w.add(&w.Notes, fmt.Sprintf("its prices are those at the start, and change with %v", t))
		}
	}
}

func amountsOf(terms []bytecode.Term) (codes []bytecode.Code) {
	for _, term := range terms {
		codes = append(codes, term.Amount)
	}
	return codes
}

// addRates gives what each one of a producer makes and uses, before any effect.
func (w *world) addRates() {
	t := w.thing
	terms := slices.Concat(t.Outputs, t.Inputs)
	if yield := w.reader.read(t.Yield, bytecode.None); t.Yield != 0 && len(t.Outputs) == 0 && (!yield.constant() || !yield.value.IsZero()) {
		terms = slices.Insert(terms, 0, bytecode.Term{Amount: t.Yield})
	}
	for i, term := range terms {
		flow := "makes"
		if i >= len(terms)-len(t.Inputs) {
			flow = "uses"
		}
		amount, each := w.number(term.Amount, term.Target)
		seconds, cycle := w.number(t.Cycle, bytecode.None)
		perSecond := each
		if each != "" && seconds.Sign() > 0 {
			perSecond = amount.Div(seconds).String()
		}
		w.add(&w.Rates, flow, w.label(term.Stock), each, cycle, perSecond, w.formula(term.Amount, term.Target))
	}
}

// addEffects lists the upgrades and modifiers that bear on a thing.
func (w *world) addEffects(id bytecode.ThingID) {
	for stat, factors := range w.thing.Factors {
		for _, f := range factors {
			_, factor := w.number(f.Value, id)
			stack := map[bool]string{false: "multiply", true: "add"}[f.Adds]
			w.Effects.Rows = append(w.Effects.Rows, []string{
				w.name, cmp.Or(w.label(f.Upgrade), f.Label), w.label(id), bytecode.StatNames[stat], factor, stack, w.formula(f.Value, id),
			})
		}
	}
}

// addUnlock gives a row for each condition that must hold, taken apart where it compares a name with a number.
func (w *world) addUnlock(name, kind string, code bytecode.Code) {
	if code == 0 {
		return
	}
	for _, t := range w.reader.read(code, bytecode.None).conjuncts() {
		row := []string{w.name, name, kind, t.String(), "", "", ""}
		switch {
		case t.constant() && !t.value.IsZero():
			continue
		case opposites[t.op] != "" && t.args[0].text != "" && t.args[1].constant():
			copy(row[4:], []string{t.args[0].text, t.op, t.args[1].value.String()})
		}
		w.Unlocks.Rows = append(w.Unlocks.Rows, row)
	}
}

// addLoot gives each row's chance on a first draw, before any pity.
func (w *world) addLoot() {
	var total num.Number
	weights := make([]num.Number, len(w.thing.Drops))
	for i, drop := range w.thing.Drops {
		weights[i], _ = w.number(drop.Weight, bytecode.None)
		total = total.Add(weights[i])
	}
	for i, drop := range w.thing.Drops {
		row := []string{drop.Name, weights[i].String(), "", w.value(drop.Pity)}
		if total.Sign() > 0 {
			row[2] = weights[i].Div(total).RoundPlaces(12).String()
		}
		for _, given := range drop.Yields {
			amount := call(bytecode.Mul, w.reader.read(given.Amount, bytecode.None), w.reader.read(drop.Amount, bytecode.None))
			w.add(&w.Loot, append(row, w.label(given.Stock), amount.String(), w.formula(drop.Weight, bytecode.None))...)
		}
		if len(drop.Yields) == 0 {
			w.add(&w.Loot, append(row, "", "", w.formula(drop.Weight, bytecode.None))...)
		}
	}
}
