package graph_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/nodes"
)

// A reading is a text, with names that it reads and names that it only seems to.
type reading struct {
	Text           string
	Reads, Ignores []string
}

// rules is what the browser works out too. web/unit/rules.test.js is held to the same file.
var rules = func() (r struct {
	Types  []graph.NodeType
	Tokens struct {
		Same, Different     [][2]string
		Spelt               map[string]string
		Formulas, Lists     []reading
		Numbers, NotNumbers []string
	}
	Ports struct {
		Project json.RawMessage
		Cases   []struct {
			Node            string
			Inputs, Outputs []string
		}
	}
	Scopes struct {
		Project        json.RawMessage
		Names, Dormant []string
		Cases          []struct {
			Graph        string
			Reads, Taken []string
		}
	}
	Wording struct {
		Project  json.RawMessage
		Problems []graph.Problem
	}
},
) {
	if err := json.Unmarshal(must(os.ReadFile("testdata/rules.json")), &r); err != nil {
		panic(err)
	}
	return r
}()

func TestTokensAreReadAsTheBrowserReadsThem(t *testing.T) {
	for same, pairs := range map[bool][][2]string{true: rules.Tokens.Same, false: rules.Tokens.Different} {
		for _, pair := range pairs {
			if (formula.Fold(pair[0]) == formula.Fold(pair[1])) != same {
				t.Errorf("%q are the same name: want %v", pair, same)
			}
		}
	}
	for name, want := range rules.Tokens.Spelt {
		if got := formula.Quote(name); got != want {
			t.Errorf("%q is spelt %q, want %q", name, got, want)
		}
	}
	wantReadings := func(readings []reading, rename func(text, from, to string) string) {
		for _, r := range readings {
			for _, name := range slices.Concat(r.Reads, r.Ignores) {
				if reads := rename(r.Text, name, "renamed") != r.Text; reads != slices.Contains(r.Reads, name) {
					t.Errorf("%q reads %q: got %v", r.Text, name, reads)
				}
			}
		}
	}
	wantReadings(rules.Tokens.Formulas, formula.Rename)
	wantReadings(rules.Tokens.Lists, formula.RenameInList)
	for _, text := range slices.Concat(rules.Tokens.Numbers, rules.Tokens.NotNumbers) {
		if _, err := formula.ParseNumber(text); (err == nil) != slices.Contains(rules.Tokens.Numbers, text) {
			t.Errorf("%q as a number: got the error %v", text, err)
		}
	}
}

func TestNodesHaveThePortsThatTheBrowserDraws(t *testing.T) {
	p := must(graph.Parse(rules.Ports.Project))
	describe := func(ports []graph.Port) (lines []string) {
		for _, port := range ports {
			lines = append(lines, strings.Join(strings.Fields(port.Key+" "+string(port.Type)+" "+string(port.Field)+" "+port.Default), " "))
		}
		return lines
	}
	for _, c := range rules.Ports.Cases {
		home, id, _ := strings.Cut(c.Node, "/")
		all := p.Graph(home).Nodes
		inputs, outputs := graph.NewCatalogue(rules.Types).Ports(p, all[slices.IndexFunc(all, func(n *graph.Node) bool { return n.ID == id })])
		if !slices.Equal(describe(inputs), c.Inputs) || !slices.Equal(describe(outputs), c.Outputs) {
			t.Errorf("%s has the inputs %q and the outputs %q", c.Node, describe(inputs), describe(outputs))
		}
	}
}

func TestGraphsHaveTheNamesThatTheBrowserOffers(t *testing.T) {
	// with gives the problems of the project once a graph has one more node.
	with := func(home, nodeType, port, text string) error {
		p := must(graph.Parse(rules.Scopes.Project))
		p.Graph(home).Nodes = append(p.Graph(home).Nodes, &graph.Node{ID: "new", Type: nodeType, Values: map[string]string{port: text}})
		_, err := nodes.Compile(p)
		return err
	}
	for _, c := range rules.Scopes.Cases {
		for _, name := range slices.Concat(rules.Scopes.Names, rules.Scopes.Dormant) {
			if err := with(c.Graph, "data.formula", "formula", name); (err == nil) != slices.Contains(c.Reads, name) {
				t.Errorf("reading %s in %s: got the error %v", name, c.Graph, err)
			}
			if err := with(c.Graph, "data.variable", "name", name); (err != nil) != slices.Contains(c.Taken, name) {
				t.Errorf("declaring %s in %s: got the error %v", name, c.Graph, err)
			}
		}
	}
}

func TestProblemsHaveTheArgumentsThatTheBrowserPutsTitlesIn(t *testing.T) {
	got := graph.Check(must(graph.Parse(rules.Wording.Project)), graph.NewCatalogue(rules.Types))
	if !slices.Equal(got, rules.Wording.Problems) {
		t.Errorf("got %s", must(json.Marshal(got)))
	}
}
