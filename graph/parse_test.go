package graph_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tickloom/graph"
)

const canonical = `{
  "format": 1,
  "name": "Café <&>",
  "horizon": "7d",
  "author": {"name":"A"},
  "scenarios": [
    {"name": "Keen", "values": {"Bot": "true"}}
  ],
  "graphs": [
    {"id": "main", "name": "Main", "profile": "idle",
     "frames": [
       {"id": "f", "title": "Two\nlines", "x": -20, "y": 0, "w": 300, "h": 200, "color": "blue"}
     ],
     "nodes": [
       {"id": "a.b", "type": "data.add", "x": 0.5, "y": -20, "values": {"a": "1e309", "b": "true"}},
       {"id": "later", "type": "future.node", "values": {"n": "2", "curve": [1,{"k":2}]}, "pinned": true},
       {"id": "t", "type": "data.table",
        "table": [
          ["name", "cost"],
          ["Farm", "15"],
          []
        ]}
     ],
     "wires": [
       {"from": "a.b.value", "to": "later.n", "via": [[1, 2.25]]}
     ]}
  ]
}
`

func TestFilesAsPeopleSaveThemExportAlike(t *testing.T) {
	wire := `{"from": "a.b.value", "to": "later.n", "via": [[1, 2.25]]}`
	for name, file := range map[string]string{
		"canonical":     canonical,
		"CRLF":          strings.ReplaceAll(canonical, "\n", "\r\n"),
		"UTF-8 BOM":     "\ufeff" + canonical,
		"UTF-16":        must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(canonical)),
		"one line":      strings.ReplaceAll(canonical, "\n", ""),
		"bare values":   strings.NewReplacer(`"1e309"`, "1e309", `"true"`, "true", `"15"`, "15").Replace(canonical),
		"quoted number": strings.NewReplacer(`0.5`, `"0.50"`, `"format": 1`, `"format": "1"`).Replace(canonical),
		"nulls":         strings.Replace(canonical, `"values": {"n"`, `"x": null, "table": null, "values": {"m": null, "n"`, 1),
		"other order":   strings.Replace(canonical, `"a": "1e309", "b": "true"`, `"b": "true", "a": "1e309"`, 1),
		"wire twice":    strings.Replace(canonical, wire, wire+","+wire, 1),
		"profile case":  strings.Replace(canonical, `"idle"`, `"Idle"`, 1),
	} {
		p, err := graph.Parse([]byte(file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(p.Encode()); got != canonical {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestMalformedFilesNameTheirPlace(t *testing.T) {
	for _, c := range [][3]string{
		{`"x": 0.5,`, `"x": 0.5`, `line 15, column 51, graph "main", node "a.b": this is not valid JSON`},
		{`"x": 0.5`, `"x": "left"`, `line 15, column 47, graph "main", node "a.b": "x" must be a number`},
		{`"x": 0.5`, `"x": 1e999`, `"x" must be a number from -1e9 to 1e9`},
		{`"x": 0.5`, `"x": 1, "x": 2`, `node "a.b": "x" is given twice`},
		{`"type": "data.add", `, ``, `line 15, column 8, graph "main", node "a.b": this node has no "type"`},
		{`"id": "t", `, ``, `line 17, column 8, graph "main": this node has no "id"`},
		{`["Farm", "15"]`, `"Farm"`, `node "t": a table's row must be a list`},
		{`"later.n"`, `"later"`, `"later" must name a node and a port`},
		{`[[1, 2.25]]`, `[[1]]`, `a point must be [x, y]`},
		{`"wires"`, `"wries"`, `unknown key "wries"; did you mean "wires"?`},
		{`"format": 1,`, `"scenarios": 5, "format": 2,`, `the file has format 2, and this Tickloom reads format 1`},
		{"Café", "Caf\xe9", `line 3, column 15: the file is not UTF-8 text`},
		{"\n}\n", "\n} {}", `line 28, column 3: this is not valid JSON`},
		{canonical, `{"name": "x"}`, `it has no "graphs"`},
		{canonical, `[]`, `a project must be an object`},
		{canonical, " \n", `the file is empty`},
	} {
		_, err := graph.Parse([]byte(strings.Replace(canonical, c[0], c[1], 1)))
		wantError(t, err, c[2])
	}
}

func TestATruncatedFileIsRefused(t *testing.T) {
	for length := 1; length < len(canonical)-1; length++ {
		_, err := graph.Parse([]byte(canonical[:length]))
		wantError(t, err, "line ")
	}
}

func TestLimits(t *testing.T) {
	file := func(nodes string) []byte {
		return fmt.Appendf(nil, `{"graphs": [{"id": "g", "nodes": [%s]}]}`, nodes)
	}
	table := func(rows int) []byte {
		return file(`{"id": "t", "type": "data.table", "table": [[]` + strings.Repeat(",[]", rows) + "]}")
	}
	must(graph.Parse(table(graph.MaxTableRows)))
	for limit, text := range map[string][]byte{
		"32 MB":        make([]byte, graph.MaxFileSize+1),
		"10,000 rows":  table(graph.MaxTableRows + 1),
		"50,000 nodes": file(strings.Repeat(`{"id":"n","type":"t"},`, graph.MaxNodes) + `{"id":"n","type":"t"}`),
	} {
		_, err := graph.Parse(text)
		if wantError(t, err, limit); !errors.Is(err, graph.ErrTooLarge) {
			t.Errorf("%v is not ErrTooLarge", err)
		}
	}
}

func TestAProjectAtTheLimitExportsAFileThatOpens(t *testing.T) {
	p := must(graph.Parse([]byte(canonical)))
	table := p.Graphs[0].Nodes[2]
	table.Table = slices.Repeat([][]string{{"1"}}, 1000)
	p.Name += strings.Repeat("x", graph.MaxFileSize-len(p.Encode())+1000)
	if again, err := graph.Parse(p.Encode()); err != nil || len(again.Graphs[0].Nodes[2].Table) != 1000 {
		t.Errorf("it does not open again: %v", err)
	}
}
