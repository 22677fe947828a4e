package game

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/view"
)

// readings holds values by name. Each part is worked out when it is first wanted, since a screen reads many in a frame.
type readings struct {
	// values are the state's, which cost far less than a view.
	values map[string]string
	// shown are those of each seat's view.
	shown map[int]listing
}

// Read gives one value: any of the state's, or one such as "Gold.rate", "Farm.price" or "Farm[2].price" for seat 2.
// Yes and no are "1" and "0". It is empty if the thing has no such value now. docs/reference/sdk.md lists them all.
func (g *Game) Read(name string) (Reading, error) {
	r := &g.readings
	if r.values == nil {
		r.values, r.shown = g.session.Values(), map[int]listing{}
	}
	if value, found := r.values[name]; found {
		return Reading{Exact: value}, nil
	}
	plain, seat := withoutSeat(name)
	if r.shown[seat] == nil {
		v, err := g.View(seat)
		if err != nil {
			return Reading{}, err
		}
		r.shown[seat] = listingOf(&v.Run)
	}
	if value, found := r.shown[seat][plain]; found {
		return value, nil
	}
	hint := ""
	if near := formula.Suggest(name, slices.Concat(slices.Sorted(maps.Keys(r.values)), slices.Sorted(maps.Keys(r.shown[seat])))); near != "" {
		hint = fmt.Sprintf("; did you mean %q?", near)
	}
	return Reading{}, &Error{Invalid, fmt.Errorf("no value is named %.200q%s", name, hint)}
}

// withoutSeat parts "Farm[2].price" into "Farm.price" and 2.
func withoutSeat(name string) (plain string, seat int) {
	before, rest, _ := strings.Cut(name, "[")
	number, after, closed := strings.Cut(rest, "]")
	if seat, err := strconv.Atoi(number); closed && err == nil {
		return before + after, seat
	}
	return name, 0
}

// A listing is a view's values by name.
type listing map[string]Reading

func (l listing) amount(name, value string) { l[name] = Reading{Exact: value} }
func (l listing) rate(name, value string)   { l[name] = Reading{Exact: value, rounding: nearest} }

func (l listing) flag(name string, yes bool) {
	if l.amount(name, "0"); yes {
		l.amount(name, "1")
	}
}

func listingOf(v *view.Run) listing {
	l := make(listing, 4*len(v.Resources)+12*len(v.Shop))
	for _, r := range v.Resources {
		l.amount(r.Name, r.Amount)
		l.amount(r.Name+".cap", r.Cap)
		l.rate(r.Name+".rate", r.Rate)
	}
	for _, s := range v.Stores {
		l.amount(s.Name, s.Amount)
		l.amount(s.Name+".cap", s.Cap)
	}
	for _, value := range v.Variables {
		l.amount(value.Name, value.Value)
	}
	for i := range v.Shop {
		item := &v.Shop[i]
		l.ware(item, ".owned")
		l.amount(item.Name+".bought", item.Bought)
		l.rate(item.Name+".output", item.Output)
	}
	for i := range v.Recipes {
		l.ware(&v.Recipes[i].Item, ".crafted")
		l.amount(v.Recipes[i].Name+".queued", v.Recipes[i].Queued)
	}
	for i := range v.Loot {
		l.ware(&v.Loot[i].Item, ".drawn")
	}
	for _, job := range v.Jobs {
		l.amount(job.Name+".assigned", job.Assigned)
		l.amount(job.Workers+".free", job.Free)
		l.rate(job.Name+".output", job.Output)
	}
	for _, layer := range v.Layers {
		l.amount(layer.Name+".count", layer.Count)
		l.amount(layer.Name+".gain", layer.Gain)
	}
	for _, action := range v.Actions {
		l.flag(action.Name+".enabled", action.Enabled || l[action.Name+".enabled"].Exact == "1")
	}
	for _, milestone := range v.Milestones {
		l.flag(milestone.Name+".reached", milestone.Reached)
	}
	return l
}

// ware lists what can be bought, whose count goes by a field's name. Its currencies must have been listed.
func (l listing) ware(item *view.Item, count string) {
	name := item.Name
	l.amount(name+count, item.Owned)
	l.amount(name+".price", "")
	for _, cost := range slices.Backward(item.One.Costs) {
		price := Reading{cost.Value, up, l[cost.Name].Exact}
		l[name+".price"], l[name+".price."+cost.Name] = price, price
	}
	l.flag(name+".affordable", item.One.Affordable)
	l.flag(name+".locked", item.Locked)
	l.flag(name+".maxed", item.Maxed)
	l.amount(name+".max", item.Max.Count)
	l.amount(name+".progress", item.Progress)
	l.rate(name+".wait", item.Wait)
}
