package nodes

import (
	"strings"
	"unicode"

	"tickloom/graph"
	"tickloom/nodes/internal/check"
)

// A port builds a [graph.Port] for a declaration.
type port graph.Port

func ports(list ...port) []graph.Port {
	built := make([]graph.Port, len(list))
	for i, p := range list {
		built[i] = graph.Port(p)
	}
	return built
}

// pin is a port that only takes or gives a wire. Its label is its key in words.
func pin(key string, t graph.PortType, help string) port {
	var label strings.Builder
	for i, r := range key {
		switch {
		case i == 0:
			r = unicode.ToUpper(r)
		case unicode.IsUpper(r):
			label.WriteByte(' ')
			r = unicode.ToLower(r)
		}
		label.WriteRune(r)
	}
	return port{Key: key, Label: label.String(), Type: t, Help: help}
}

func flow(key, help string) port { return pin(key, graph.Flow, help) }

var flowIn, flowOut = flow("in", ""), flow("next", "")

func field(key string, f graph.Field, help string) port {
	p := pin(key, "", help)
	p.Field = f
	return p
}

// formulaPort is an input that takes a wire or a formula.
func formulaPort(key string, t graph.PortType, fallback, help string) port {
	p := field(key, graph.FormulaField, help)
	p.Type, p.Default = t, fallback
	return p
}

func number(key, fallback, help string) port { return formulaPort(key, graph.Number, fallback, help) }

func yesNo(key, fallback, help string) port { return formulaPort(key, graph.Bool, fallback, help) }

func text(key, help string) port { return field(key, graph.TextField, help) }

func name(help string) port { return field("name", graph.NameField, help) }

// things is an input that refers to things, by wires or by names.
func things(key, help string) port {
	p := field(key, graph.NamesField, help)
	p.Type, p.Many = graph.Ref, true
	return p
}

// amounts is an input that pairs things with formulas.
func amounts(key, help string) port { return field(key, graph.AmountsField, help) }

func choice(key, help string, choices ...string) port {
	p := field(key, graph.ChoiceField, help)
	p.Choices, p.Default = choices, choices[0]
	return p
}

func graphPort(key string, profile graph.GraphContextProfile, help string) port {
	p := field(key, graph.GraphField, help)
	p.Profile, p.Required = profile, true
	return p
}

func (p port) required() port { p.Required = true; return p }

func (p port) live() port { p.Live = true; return p }

func (p port) advanced() port { p.Advanced = true; return p }

func (p port) later() port { p.Later = true; return p }

func (p port) entries() port { p.Entries = true; return p }

func (p port) single() port { p.Many = false; return p }

func (p port) typed(t graph.PortType) port { p.Type = t; return p }

func (p port) typedBy(key string) port { p.TypeFrom = key; return p }

func (p port) reading(locals ...string) port { p.Locals = locals; return p }

func (p port) starting(value string) port { p.Starter = value; return p }

var perSeat = choice(check.PerSeat, "With several seats, each has its own.", "false", "true").advanced()
