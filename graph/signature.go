package graph

import (
	"slices"
	"strings"
)

// The node types and ports from which functions are made.
const (
	inputType    = "gameplay.input"
	outputType   = "gameplay.output"
	callType     = "gameplay.call"
	portsKey     = "ports"
	functionKey  = "function"
	flowIn       = "in"
	flowOut      = "next"
	maxPortCount = 100
)

var functionPortTypes = []PortType{Number, Fixed, Bool, Vec, Ref, Quantity, Any, WorldRef, Host}

var functionPortDefaults = map[PortType]string{
	Number: "0", Fixed: "0", Quantity: "0", Any: "0", Bool: "false", Vec: "vec(0, 0)",
}

// parsePorts reads a [PortsField], such as "amount: number, who: ref". A port
// with no type is a number. On an error it also returns the ports that are right.
func parsePorts(text string) (ports []Port, err error) {
	wrong := 0
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
		name, typeName, _ := strings.Cut(item, ":")
		name, typeName = strings.TrimSpace(name), strings.ToLower(strings.TrimSpace(typeName))
		if name == "" && typeName == "" {
			continue
		}
		port := Port{Key: name, Label: name, Type: Number}
		if typeName != "" {
			port.Type = PortType(typeName)
		}
		if problem := checkPort(port, ports); problem != nil {
			if err == nil {
				err = problem
			}
			if wrong++; wrong > maxPortCount {
				break
			}
			continue
		}
		if port.Type != WorldRef && port.Type != Host {
			port.Field, port.Default = FormulaField, functionPortDefaults[port.Type]
		}
		ports = append(ports, port)
	}
	return ports, err
}

func checkPort(port Port, earlier []Port) error {
	switch {
	case port.Key == "" || strings.ContainsAny(port.Key, ".>"):
		return badPortName.With(port.Key)
	case slices.Contains([]string{flowIn, flowOut, portsKey, functionKey}, port.Key):
		return reservedPortName.With(port.Key)
	case findPort(earlier, port.Key) != nil:
		return repeatedPortName.With(port.Key)
	case !slices.Contains(functionPortTypes, port.Type):
		return unknownPortType.With(port.Key, port.Type)
	case len(earlier) == maxPortCount:
		return tooManyPorts.With(maxPortCount)
	}
	return nil
}

// A signature is a function as its callers see it.
type signature struct {
	input, output *Node
	pure          bool
}

// signatureOf finds a function's input and output nodes. It is nil for any other graph.
func signatureOf(g *Graph) *signature {
	if g == nil || g.Profile != FunctionProfile {
		return nil
	}
	s := &signature{}
	for _, n := range g.Nodes {
		if n.Type == inputType && s.input == nil {
			s.input = n
		} else if n.Type == outputType && s.output == nil {
			s.output = n
		}
	}
	s.pure = s.input == nil || !slices.ContainsFunc(g.Wires, func(w Wire) bool { return w.From == Endpoint{s.input.ID, flowOut} })
	return s
}

// listed gives the ports that a function's input or output node lists.
func listed(n *Node) []Port {
	if n == nil {
		return nil
	}
	ports, _ := parsePorts(n.Values[portsKey]) // Check reports the wrong ones.
	return ports
}

// asOutputs strips ports of what only an input has.
func asOutputs(ports []Port) []Port {
	for i := range ports {
		ports[i].Field, ports[i].Default = "", ""
	}
	return ports
}

// Ports gives a node's real ports: those of its type, with the types that its
// values choose and the ports of a function. A node of unknown type has none.
// Callers must not change them.
func (c *Catalogue) Ports(p *Project, n *Node) (inputs, outputs []Port) {
	return c.ports(n, func(id string) *signature { return signatureOf(p.Graph(id)) })
}

func (c *Catalogue) ports(n *Node, function func(id string) *signature) (inputs, outputs []Port) {
	t := c.Type(n.Type)
	if t == nil {
		return nil, nil
	}
	inputs, outputs = resolveTypes(t, n, t.Inputs), resolveTypes(t, n, t.Outputs)
	switch n.Type {
	case inputType:
		outputs = slices.Concat(outputs, asOutputs(listed(n)))
	case outputType:
		inputs = slices.Concat(inputs, listed(n))
	case callType:
		if s := function(n.Values[functionKey]); s != nil {
			inputs, outputs = slices.Concat(inputs, listed(s.input)), slices.Concat(outputs, asOutputs(listed(s.output)))
			if s.pure {
				inputs, outputs = slices.DeleteFunc(inputs, isFlow), slices.DeleteFunc(outputs, isFlow)
			}
		}
	}
	return inputs, outputs
}

// resolveTypes gives each port that takes its type from a choice that type.
func resolveTypes(t *NodeType, n *Node, ports []Port) []Port {
	if !slices.ContainsFunc(ports, func(p Port) bool { return p.TypeFrom != "" }) {
		return ports
	}
	ports = slices.Clone(ports)
	for i, port := range ports {
		if from := findPort(t.Inputs, port.TypeFrom); from != nil {
			if choice, ok := from.choose(n.Values[from.Key]); ok {
				ports[i].Type = PortType(choice)
			}
		}
	}
	return ports
}
