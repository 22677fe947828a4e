package intake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/sheet"
	"tickloom/nodes"
)

// The kinds that a sheet's rows can be. A sheet may also be a table that only formulas read, or be left out.
const (
	generatorType = "world.generator"
	upgradeType   = "world.upgrade"
	resourceType  = "world.resource"
	milestoneType = "world.milestone"
	leftOut       = "none"
)

var kinds = []string{resourceType, generatorType, upgradeType, milestoneType, tableType, leftOut}

// previewRows is how many of a sheet's rows a proposal shows.
const previewRows = 6

// A Proposal is the project that a file suggests.
type Proposal struct {
	Sheets []*Proposed `json:"sheets"`
	// Notes tell what the project has that no sheet says.
	Notes []string `json:"notes"`
	// Problems are the first of those that keep it from running, and ProblemCount counts all.
	Problems     []string        `json:"problems"`
	ProblemCount int             `json:"problemCount"`
	Project      json.RawMessage `json:"project"`
}

// Proposed is what becomes of one sheet. Its reading has only the first rows, and Count counts all.
type Proposed struct {
	*Reading
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	// Error says why it cannot be read.
	Error string `json:"error"`

	layout  *sheet.Layout
	choices SheetChoices
	table   Table
	// extras are the cards that add its further prices and incomes.
	extras []*graph.Node
	// unmatched are the inputs that are to take no column, whatever the titles.
	unmatched []string
}

// SheetChoices are what a person has said about one sheet of a proposal.
type SheetChoices struct {
	Choices
	// Kind is the type of the node that its rows are to make, or "data.table", or "none".
	Kind string `json:"kind"`
}

// Propose makes a project of a file. Choices are by the sheets' places in it.
func Propose(f *File, choices map[int]SheetChoices) *Proposal {
	p := &Proposal{Problems: []string{}}
	for i, s := range f.Sheets {
		proposed := &Proposed{Name: s.Name, Kind: leftOut, choices: choices[i]}
		var err error
		switch proposed.layout, err = s.Lay(); {
		case err != nil:
			proposed.Error = err.Error()
		case slices.Contains(kinds, choices[i].Kind):
			proposed.Kind = choices[i].Kind
		case !s.Hidden:
			proposed.Kind = kindOf(s.Name, proposed.layout)
		}
		p.Sheets = append(p.Sheets, proposed)
	}
	w := build(f.Name, p.Sheets)
	problems := nodes.Check(w.project)
	if dropped := dropMisfits(p.Sheets, problems); len(dropped) > 0 {
		w = build(f.Name, p.Sheets)
		for s, notes := range dropped {
			s.Notes = append(s.Notes, notes...)
		}
		problems = nodes.Check(w.project)
	}
	p.Notes, p.ProblemCount, p.Project = w.notes, len(problems), w.project.Encode()
	for _, problem := range problems[:min(len(problems), previewRows)] {
		p.Problems = append(p.Problems, describe(p.Sheets, problem))
	}
	for _, s := range p.Sheets {
		if s.Reading != nil {
			s.Count, s.Edits = len(s.Rows)-1, nil
			s.Rows = s.Rows[:min(len(s.Rows), 1+previewRows)]
		}
	}
	return p
}

var (
	likeGenerators = regexp.MustCompile(`(?i)generator|building|producer|business|factor(y|ies)|건물|생산|施設|建物`)
	likeUpgrades   = regexp.MustCompile(`(?i)upgrade|research|tech|boost|skill|perk|업그레이드|강화|연구|強化|アップグレード|研究`)
	likeResources  = regexp.MustCompile(`(?i)resource|currenc|자원|재화|資源|通貨`)
	likeMilestones = regexp.MustCompile(`(?i)milestone|goal|achievement|목표|업적|目標|実績`)
)

// kindOf is what a sheet looks like, by the inputs that its columns could fill and by its name.
func kindOf(name string, layout *sheet.Layout) string {
	has := func(nodeType string, keys ...string) bool {
		found := layout.Propose(nodes.Catalogue().Type(nodeType).Inputs, func(int) bool { return false })
		return !slices.ContainsFunc(append(keys, "name"), func(key string) bool { _, ok := found[key]; return !ok && (key != "name" || !layout.ByLevel()) })
	}
	called := func(like *regexp.Regexp) bool {
		return like.MatchString(name) || like.MatchString(cellAt(layout.Header, 0))
	}
	switch priced := has(generatorType, "cost"); {
	case called(likeResources) && has(resourceType) && !has(generatorType, "cost", "rate"):
		return resourceType
	case priced && called(likeUpgrades) && (has(upgradeType, "factor") || !has(generatorType, "rate")):
		return upgradeType
	case priced && has(generatorType, "rate"):
		return generatorType
	case priced && (has(upgradeType, "factor") || !called(likeGenerators)):
		return upgradeType
	case priced:
		return generatorType
	case called(likeMilestones) && has(milestoneType, "when"):
		return milestoneType
	case layout.HoldsNumbers():
		return tableType
	}
	return leftOut
}

// vital are the inputs without which a sheet would run, but mean something else. Their problems are for a person to mend.
var vital = []string{"name", "cost", "rate", "growth", "cycle", "factor", "target", "currency", "produces", "initial", "cap", "max", "when"}

// dropMisfits unmatches the other columns whose cells are problems, such as a Requires in plain words, and says so.
func dropMisfits(sheets []*Proposed, problems []graph.Problem) map[*Proposed][]string {
	notes := map[*Proposed][]string{}
	for _, problem := range problems {
		s := sheetOf(sheets, problem)
		if s == nil {
			continue
		}
		var note string
		key := problem.Port
		switch i := slices.IndexFunc(s.Inputs, func(in Input) bool { return in.Key == key && in.Column >= 0 }); {
		case problem.Code == "unread_column":
			// Date is no slip for rate here, where the preview shows what each column fills.
			var open []string
			for _, in := range s.Inputs {
				if in.Column < 0 {
					open = append(open, in.Key)
				}
			}
			key, note = formula.Suggest(problem.Port, open), problem.Port+" fills nothing."
		case problem.Row > 0 && i >= 0 && !slices.Contains(vital, key) && s.choices.Columns[strings.ToLower(key)] == "":
			note = fmt.Sprintf("%s fills nothing, since %.40q cannot be read there.", s.Rows[0][s.Inputs[i].Column], s.Rows[problem.Row][s.Inputs[i].Column])
		default:
			continue
		}
		if key = strings.ToLower(key); key != "" && !slices.Contains(s.unmatched, key) {
			s.unmatched, notes[s] = append(s.unmatched, key), append(notes[s], note)
		}
	}
	return notes
}

func sheetOf(sheets []*Proposed, problem graph.Problem) *Proposed {
	i := slices.IndexFunc(sheets, func(s *Proposed) bool {
		return s.Reading != nil && s.Kind != leftOut && s.table.Node.ID == problem.Node
	})
	if i < 0 {
		return nil
	}
	return sheets[i]
}

func describe(sheets []*Proposed, problem graph.Problem) string {
	message, _, _ := strings.Cut(problem.Message, " (read by ")
	if s := sheetOf(sheets, problem); s != nil && problem.Row > 0 {
		return fmt.Sprintf("%s, %s, %s: %s", s.Name, cmp.Or(rowLabels(s.Rows, s.matching)[problem.Row], "a row"), s.matching.Title(problem.Port), message)
	}
	return message
}
