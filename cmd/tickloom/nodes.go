package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"tickloom/graph"
	"tickloom/nodes"
)

type nodesCommand struct {
	JSON bool `help:"Print a JSON array of the types, with all that is known of their ports."`
}

func (c nodesCommand) Run() error {
	types := nodes.Catalogue().Types()
	if c.JSON {
		return printJSON(types)
	}
	var out strings.Builder
	for _, t := range types {
		fmt.Fprintf(&out, "%s (%s)\n  %s\n", t.ID, t.Title, t.Help)
		if len(t.Inputs) > 0 {
			fmt.Fprintf(&out, "  inputs: %s\n", portKeys(t.Inputs))
		}
		if len(t.Outputs) > 0 {
			fmt.Fprintf(&out, "  outputs: %s\n", portKeys(t.Outputs))
		}
	}
	_, err := fmt.Print(out.String())
	return err
}

func portKeys(ports []graph.Port) string {
	keys := make([]string, len(ports))
	for i, port := range ports {
		keys[i] = port.Key
	}
	return strings.Join(keys, ", ")
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
