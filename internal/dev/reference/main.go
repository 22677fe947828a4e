// Command reference writes nodes.md and formulas.md in docs/reference from the node declarations. Run it through make generate.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/nodes"
)

//go:embed *.tmpl
var sources embed.FS

var pages = []string{"nodes.md", "formulas.md"}

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"code": code, "cell": strings.NewReplacer("|", `\|`).Replace, "takes": takes, "notes": notes, "dataPorts": dataPorts,
}).ParseFS(sources, "*.tmpl"))

func main() {
	for _, page := range pages {
		text, err := render(page)
		if err == nil {
			err = os.WriteFile(filepath.Join("docs", "reference", page), text, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

type section struct {
	Category graph.Category
	Types    []graph.NodeType
}

func render(page string) ([]byte, error) {
	types := nodes.Catalogue().Types()
	var sections []section
	for _, t := range types {
		if len(sections) == 0 || sections[len(sections)-1].Category != t.Category {
			sections = append(sections, section{Category: t.Category})
		}
		last := &sections[len(sections)-1]
		last.Types = append(last.Types, t)
	}
	var out bytes.Buffer
	err := templates.ExecuteTemplate(&out, page+".tmpl", map[string]any{
		"Types": types, "Sections": sections,
		"MaxLength": formula.MaxLength, "MaxDepth": formula.MaxDepth, "MaxNameLength": formula.MaxNameLength,
	})
	return out.Bytes(), err
}

// code sets words as code, with commas between them.
func code(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

// dataPorts leaves out the plain flow ports, which the page explains once.
func dataPorts(ports []graph.Port) []graph.Port {
	return slices.DeleteFunc(slices.Clone(ports), func(p graph.Port) bool {
		return p.Type == graph.Flow && (p.Key == "in" || p.Key == "next") && p.Help == ""
	})
}

// takes says what a port carries, or what is typed into it.
func takes(p graph.Port) string {
	switch {
	case p.TypeFrom != "":
		return fmt.Sprintf("as `%s` says", p.TypeFrom)
	case p.Field == graph.ChoiceField:
		return code(p.Choices)
	case p.Field == graph.GraphField:
		return fmt.Sprintf("a %s graph's id", p.Profile)
	case p.Field == graph.NamesField && p.Many:
		return "things"
	case p.Field == graph.NamesField:
		return "thing"
	case p.Type == "":
		return string(p.Field)
	}
	return string(p.Type)
}

func notes(p graph.Port) string {
	sentences := []string{p.Help}
	if p.Required {
		sentences = append(sentences, "Required.")
	}
	if p.Live {
		sentences = append(sentences, "Live.")
	}
	if p.Default != "" {
		sentences = append(sentences, fmt.Sprintf("Default `%s`.", p.Default))
	}
	if len(p.Locals) > 0 {
		sentences = append(sentences, fmt.Sprintf("May read %s.", code(p.Locals)))
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}
