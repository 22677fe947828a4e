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
	shown map[int]map[string]string
}

// Read gives one value as text: any of the state's, or one such as "Gold.rate", "Farm.price" or "Farm[2].price" for seat 2.
// Yes and no are "1" and "0". It is empty if the thing has no such value now. docs/reference/sdk.md lists them all.
func (g *Game) Read(name string) (string, error) {
	r := &g.readings
	if r.values == nil {
		r.values, r.shown = g.session.Values(), map[int]map[string]string{}
	}
	if value, found := r.values[name]; found {
		return value, nil
	}
	plain, seat := withoutSeat(name)
	if r.shown[seat] == nil {
		v, err := g.View(seat)
		if err != nil {
			return "", err
		}
		r.shown[seat] = valuesOf(&v.Run)
	}
	if value, found := r.shown[seat][plain]; found {
		return value, nil
	}
	hint := ""
	if near := formula.Suggest(name, slices.Concat(slices.Sorted(maps.Keys(r.values)), slices.Sorted(maps.Keys(r.shown[seat])))); near != "" {
		hint = fmt.Sprintf("; did you mean %q?", near)
	}
	return "", &Error{Invalid, fmt.Errorf("no value is named %.200q%s", name, hint)}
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
type listing map[string]string

func valuesOf(v *view.Run) listing {
	l := listing{}
	for _, r := range v.Resources {
		l[r.Name], l[r.Name+".rate"], l[r.Name+".cap"] = r.Amount, r.Rate, r.Cap
	}
	for _, s := range v.Stores {
		l[s.Name], l[s.Name+".cap"] = s.Amount, s.Cap
	}
	for _, value := range v.Variables {
		l[value.Name] = value.Value
	}
	for i := range v.Shop {
		item := &v.Shop[i]
		l.addWare(item)
		l[item.Name+".owned"], l[item.Name+".bought"], l[item.Name+".output"] = item.Owned, item.Bought, item.Output
	}
	for i := range v.Recipes {
		recipe := &v.Recipes[i]
		l.addWare(&recipe.Item)
		l[recipe.Name+".crafted"], l[recipe.Name+".queued"] = recipe.Owned, recipe.Queued
	}
	for i := range v.Loot {
		l.addWare(&v.Loot[i].Item)
	}
	for _, job := range v.Jobs {
		l[job.Name+".assigned"], l[job.Name+".output"], l[job.Workers+".free"] = job.Assigned, job.Output, job.Free
	}
	for _, layer := range v.Layers {
		l[layer.Name+".count"], l[layer.Name+".gain"] = layer.Count, layer.Gain
	}
	for _, action := range v.Actions {
		l[action.Name+".enabled"] = truth(action.Enabled || l[action.Name+".enabled"] == "1")
	}
	for _, milestone := range v.Milestones {
		l[milestone.Name+".reached"] = truth(milestone.Reached)
	}
	return l
}

func (l listing) addWare(item *view.Item) {
	name := item.Name
	l[name+".price"] = ""
	for _, cost := range slices.Backward(item.One.Costs) {
		l[name+".price"], l[name+".price."+cost.Name] = cost.Value, cost.Value
	}
	l[name+".affordable"], l[name+".locked"], l[name+".maxed"] = truth(item.One.Affordable), truth(item.Locked), truth(item.Maxed)
	l[name+".max"], l[name+".wait"], l[name+".progress"] = item.Max.Count, item.Wait, item.Progress
}

func truth(yes bool) string {
	if yes {
		return "1"
	}
	return "0"
}
