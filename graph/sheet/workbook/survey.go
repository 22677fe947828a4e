package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"tickloom/graph/sheet"
)

// What one workbook may unpack to. Together these bound the memory that reading it takes.
const (
	MaxUnpacked = 64 << 20
	// mostElements is for all that is held at once: the shared texts, the styles and any one cell.
	mostElements = 1_000_000
	mostCells    = 1_000_000
	deepest      = 100
	// longestText is what Excel allows a cell, in bytes.
	longestText = 4 * excelize.TotalCellChars
)

// A survey is a first pass through a workbook's XML. The library streams a sheet's values, but not their types, formats or
// merges, and it ends a sheet that is cut short without a word. To be asked for those, it would build every empty cell too.
type survey struct {
	// parts are by their paths, in lower case.
	parts           map[string]*part
	elements, cells int
}

// A part is what one file of the archive says of its cells, or of other parts.
type part struct {
	// numbers has the style of each cell that holds a number, and unsolved the formulas that were saved with no value.
	numbers  map[place]int32
	unsolved map[place]string
	truths   map[place]bool
	merges   []string
	// rows counts those that hold a value, and last is the furthest row and column that do.
	rows int
	last place
	// targets are the paths that its relationships lead to, by their ids.
	targets map[string]string
}

// A place counts from 1.
type place struct{ row, column int32 }

func surveyAll(data []byte) (*survey, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged.With()
	}
	var size uint64
	for _, file := range archive.File {
		if size += min(file.UncompressedSize64, MaxUnpacked+1); size > MaxUnpacked {
			return nil, unpacksTooFar.With(MaxUnpacked >> 20)
		}
	}
	s := &survey{parts: map[string]*part{}}
	for _, file := range archive.File {
		name := strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))
		if extension := path.Ext(name); extension != ".xml" && extension != ".rels" || strings.Contains(name, "pivotcache") {
			continue
		}
		content, err := file.Open()
		if err != nil {
			return nil, damaged.With()
		}
		if s.parts[name], err = s.read(xml.NewDecoder(content)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// A cell is one as the survey passes through it.
type cell struct {
	place
	style         int32
	kind, formula string
	valued        bool
}

func (s *survey) read(decoder *xml.Decoder) (*part, error) {
	// Only names and numbers matter here, and the library decodes the texts.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	p := &part{numbers: map[place]int32{}, unsolved: map[place]string{}, truths: map[place]bool{}, targets: map[string]string{}}
	var open []string
	var c cell
	for text, inner := 0, 0; ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 0 {
			return p, nil
		}
		if err != nil {
			return nil, damaged.With()
		}
		switch t := token.(type) {
		case xml.StartElement:
			if open = append(open, t.Name.Local); len(open) > 1 && open[1] == "sheetData" {
				inner++
			} else if open[0] != "calcChain" || t.Name.Local == "c" {
				s.elements++
			}
			if t.Name.Local == "si" || t.Name.Local == "c" || t.Name.Local == "row" {
				text, inner = 0, 0
			}
			if c, err = p.start(t, c, open[0] == "worksheet"); err != nil {
				return nil, damaged.With()
			}
		case xml.CharData:
			if len(open) > 0 {
				switch text += len(t); open[len(open)-1] {
				case "v", "t":
					c.valued = true
				case "f":
					c.formula = string(t)
				default:
					text -= len(t)
				}
			}
		case xml.EndElement:
			if len(open) == 0 || open[len(open)-1] != t.Name.Local {
				return nil, damaged.With()
			}
			if t.Name.Local == "c" && open[0] == "worksheet" {
				s.cells += p.note(c)
			}
			open = open[:len(open)-1]
		}
		if len(open) > deepest || s.elements+inner > mostElements || s.cells > mostCells || text > longestText && (open[0] == "sst" || open[0] == "worksheet") {
			return nil, holdsTooMuch.With()
		}
	}
}

// start takes in an element, and gives the cell that the survey is then at.
func (p *part) start(t xml.StartElement, c cell, inSheet bool) (next cell, err error) {
	attribute := func(name string) string {
		for _, a := range t.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	switch name := t.Name.Local; {
	case name == "Relationship":
		p.targets[attribute("Id")] = attribute("Target")
	case !inSheet:
	case name == "mergeCell":
		p.merges = append(p.merges, attribute("ref"))
	case name == "f":
		c.formula = "?" // one that is shared has its text elsewhere
	case name == "row":
		row, _ := strconv.ParseInt(attribute("r"), 10, 32)
		c.place = place{row: max(int32(row), c.row+1)}
	case name == "c":
		style, _ := strconv.ParseInt(attribute("s"), 10, 32)
		c = cell{place: place{c.row, c.column + 1}, style: int32(style), kind: attribute("t")}
		if reference := attribute("r"); reference != "" {
			var column int
			column, _, err = excelize.CellNameToCoordinates(reference)
			c.column = int32(column)
		}
	}
	return c, err
}

// note keeps what the library would not tell of a cell, and counts it if it holds anything.
func (p *part) note(c cell) int {
	unsolved := !c.valued && c.formula != "" && c.kind != "str"
	if !c.valued && !unsolved {
		return 0
	}
	if c.row != p.last.row {
		p.rows++
	}
	p.last = place{c.row, max(p.last.column, c.column)}
	switch {
	case sheet.TooLarge(p.rows, int(p.last.column)) != nil:
		return 0
	case unsolved:
		p.unsolved[c.place] = c.formula
	case c.kind == "" || c.kind == "n":
		p.numbers[c.place] = c.style
	case c.kind == "b":
		p.truths[c.place] = true
	}
	return 1
}

// sheetPart finds the part that the workbook's relationship of some id leads to.
func (s *survey) sheetPart(id string) *part {
	for name, relationships := range s.parts {
		if target := relationships.targets[id]; target != "" && strings.HasPrefix(path.Base(name), "workbook") {
			if !path.IsAbs(target) {
				target = path.Join("/", path.Dir(path.Dir(name)), target)
			}
			return s.parts[strings.ToLower(target[1:])]
		}
	}
	return nil
}
