package graph

import (
	"slices"
	"strings"

	"tickloom/graph/reason"
)

// The rules in this file are shared by [Check], which lists what breaks them,
// and [Apply], which refuses it.

var scalars = []PortType{Number, Fixed, Bool}

// covers lists the other types that a port of a type accepts or is accepted by.
var covers = map[PortType][]PortType{
	Number: scalars, Fixed: scalars, Bool: scalars,
	Quantity: {Number, Fixed, Bool, Vec},
	Any:      {Number, Fixed, Bool, Vec, Quantity, Ref},
}

// Fits reports whether a wire may join an output of type t to an input of type input.
func (t PortType) Fits(input PortType) bool {
	return t != "" && (t == input || slices.Contains(covers[t], input) || slices.Contains(covers[input], t))
}

func isFlow(p Port) bool { return p.Type == Flow }

func findPort(ports []Port, key string) *Port {
	for i := range ports {
		if ports[i].Key == key {
			return &ports[i]
		}
	}
	return nil
}

func portKeys(ports []Port) []string {
	keys := make([]string, len(ports))
	for i, p := range ports {
		keys[i] = p.Key
	}
	return keys
}

// choose finds the choice that text stands for, in any case. No text is the default.
func (p *Port) choose(text string) (string, bool) {
	if text = strings.TrimSpace(text); text == "" {
		text = p.Default
	}
	for _, choice := range p.Choices {
		if text == "" || strings.EqualFold(choice, text) {
			return choice, true
		}
	}
	return "", false
}

// title names a profile's graphs in a message.
func (p GraphContextProfile) title() string {
	switch p {
	case IdleProfile:
		return "an Idle graph"
	case WorldProfile:
		return "a World graph"
	}
	return "a function"
}

func (p GraphContextProfile) check() error {
	if p.Categories() == nil {
		return unknownProfile.With(p)
	}
	return nil
}

// admit says why a graph with the profile may not hold the node.
func (c *Catalogue) admit(profile GraphContextProfile, n *Node) error {
	t := c.Type(n.Type)
	if t == nil {
		ids := make([]string, len(c.types))
		for i, known := range c.types {
			ids[i] = known.ID
		}
		return unknownNodeType.With(n.Type, suggestion(n.Type, ids))
	}
	named, allowed := reason.Type(t.ID).Called(t.Title+" ("+t.ID+")"), profile.Categories()
	if allowed != nil && !slices.Contains(allowed, t.Category) {
		names := make([]string, len(allowed))
		for i, category := range allowed {
			names[i] = string(category)
		}
		last := len(names) - 1
		return outsideProfile.With(
			named, t.Category, profile.title(), strings.Join(names[:last], ", ")+" and "+names[last])
	}
	if (t.ID == inputType || t.ID == outputType) && profile != FunctionProfile {
		return outsideFunction.With(named)
	}
	return nil
}

// wirePort finds the port at one end of a wire, among a node's inputs or outputs.
func wirePort(end socket, ports []Port, title string, spell speller) (*Port, error) {
	port := findPort(ports, end.Port)
	if port == nil {
		side := "input"
		if end.output {
			side = "output"
		}
		return nil, unknownPort.With(title, side, end.Port, suggestion(end.Port, portKeys(ports)))
	}
	if port.Type == "" {
		return nil, takesNoWire.With(spell(end))
	}
	return port, nil
}

// checkTypes says why the wire may not join the two ports.
func checkTypes(w Wire, from, to *Port, spell speller) error {
	if !from.Type.Fits(to.Type) {
		return wireMisfit.With(from.Type, spell(w.source()), spell(w.target()), to.Type)
	}
	return nil
}

// soleEnd gives the end of a wire, into the input to, that no other wire may share.
func soleEnd(w Wire, to *Port) (end socket, ok bool) {
	if to.Type == Flow {
		return w.source(), true
	}
	return w.target(), !to.Many
}

func errCrowded(end socket, spell speller) error {
	if end.output {
		return flowOutputTaken.With(spell(end))
	}
	return inputTaken.With(spell(end))
}
