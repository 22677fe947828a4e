package graph

import (
	"encoding/json"
	"errors"
	"slices"
)

// maxCauses bounds the different reasons given for what one offer could not merge.
const maxCauses = 20

// An Offer is a gesture that someone made on their own copy of a project, which may be out of date.
type Offer struct {
	Edits []Proposal `json:"edits"`
	// Whole says that the edits make sense only together, as those of an undo do. Even then a wire gives way alone.
	Whole bool `json:"whole"`
	// Insist is for edits that could not be merged before, and that their maker still
	// wants. They bring back what they need, and a wire takes the place of another.
	Insist bool `json:"insist"`
}

// A Proposal is an edit with what its maker saw.
type Proposal struct {
	Edit
	Seen Seen `json:"seen"`
}

// Seen is as much of its maker's copy as an edit's meaning rests on. It lets
// [Merge] work from the project as it stands, with no history.
type Seen struct {
	// Was is what the edit replaced or removed.
	Was json.RawMessage `json:"was"`
	// Names says what each name in the edit's texts stood for.
	Names []Sighting `json:"names"`
	// Twins lists the other graphs that had a node with the id of the edit's, which has therefore not moved there.
	Twins []string `json:"twins"`
	// Rows holds a table's header and the rows around a cell, and Row is the cell's among them.
	Rows [][]string `json:"rows"`
	Row  int        `json:"row"`
	// Graph holds the edit's graph with the nodes that it touches, for an offer that insists.
	Graph json.RawMessage `json:"graph"`
}

// Unmerged is some edits of an offer, by their places in it, that were left out for one reason.
type Unmerged struct {
	Edits   []int  `json:"edits"`
	Message string `json:"message"`
	// Conflict says that someone's change is in the way, and not a rule.
	Conflict bool `json:"conflict"`
}

// Merge makes as much of an offer as still holds. An edit follows its node into or out of a
// function, its cell to another row, and its names through a rename. It never replaces
// or removes a value that its maker has not seen. Whatever is left out is listed, unless it is
// made already or only moves something. An error means that the offer is malformed or too large.
func Merge(d *Document, c *Catalogue, offer Offer) (Change, []Unmerged, error) {
	m := &merge{batch: &batch{Document: d, catalogue: c}, Offer: offer, declared: map[declarer]*declared{}}
	err := m.everything()
	if err == nil {
		err = d.checkLimits()
	}
	if err != nil {
		return Change{}, nil, errors.Join(err, m.rewind(0))
	}
	slices.Reverse(m.inverse)
	return Change{m.applied, m.inverse}, m.left, nil
}

// A merge is a document in the middle of a Merge.
type merge struct {
	*batch
	Offer
	left     []Unmerged
	declared map[declarer]*declared
	// homes lists the graphs that hold each node's id, once a node has been missed.
	homes map[string][]string
	// searches counts the steps that each read a whole table or graph.
	searches int
}

// maxSearches bounds those steps.
const maxSearches = 1000

func (m *merge) search() error {
	if m.searches++; m.searches > maxSearches {
		return tooLarge(tooMuchToMerge.With())
	}
	return nil
}

func (m *merge) everything() (err error) {
	// The names are those from before the offer, which may itself change them.
	renames := make([]renames, len(m.Edits))
	for i, p := range m.Edits {
		if renames[i], err = m.renamesSince(p.Seen.Names); err != nil {
			return err
		}
	}
	for i, p := range m.Edits {
		mark := len(m.applied)
		refused := m.one(p, renames[i])
		if refused == nil {
			continue
		}
		if !errors.Is(refused, ErrConflict) && !errors.Is(refused, ErrForbidden) {
			return refused
		}
		if err := m.rewind(mark); err != nil {
			return err
		}
		switch {
		case onlyMoves(p.Edit):
		case m.Whole && p.Op != opAddWire && p.Op != opRemoveWire:
			m.left = nil
			for i := range m.Edits {
				m.leave(i, refused)
			}
			return m.rewind(0)
		default:
			m.leave(i, refused)
		}
	}
	return nil
}

// rewind takes back the primitive edits from the one at mark on.
func (m *merge) rewind(mark int) error {
	inverse := slices.Clone(m.inverse[mark:])
	slices.Reverse(inverse)
	m.applied, m.inverse = m.applied[:mark], m.inverse[:mark]
	return (&batch{Document: m.Document}).all(inverse)
}

func (m *merge) leave(edit int, cause error) {
	at := slices.IndexFunc(m.left, func(u Unmerged) bool { return u.Message == cause.Error() })
	if at < 0 {
		if len(m.left) < maxCauses {
			m.left = append(m.left, Unmerged{Message: cause.Error(), Conflict: errors.Is(cause, ErrConflict)})
		}
		at = len(m.left) - 1
	}
	m.left[at].Edits = append(m.left[at].Edits, edit)
}

// onlyMoves reports whether an edit holds nothing that was typed or wired.
func onlyMoves(e Edit) bool {
	return e.Op == opMoveNode || e.Op == opRouteWire || e.Op == opSetFrame && !setsTitle(e)
}

func setsTitle(e Edit) bool {
	var frame struct{ Title *string }
	return json.Unmarshal(e.Value, &frame) == nil && frame.Title != nil
}

// one merges one edit. The caller takes back whatever a failure leaves half made.
func (m *merge) one(p Proposal, names renames) error {
	if p.Was == nil {
		p.Was = p.Seen.Was
	}
	m.relocate(&p)
	if m.Insist {
		if err := m.makeWay(p); err != nil {
			return err
		}
	}
	if m.isMade(p) {
		return nil
	}
	switch p.Op {
	case opRemoveNode, opRemoveGraph, opRemoveFrame, opRemoveScenario, opRemoveWire:
		return m.remove(p.Edit, names)
	case opAddNode, opAddGraph:
		return m.add(p.Edit, names)
	case opCollapse:
		return m.collapseRest(p.Edit)
	case opSetTable:
		return m.setTable(p.Edit, names)
	case opSetCell, opRename:
		if err := m.findCell(&p, names); err != nil {
			return err
		}
	}
	return m.set(p.Edit, names)
}

// set makes an edit that replaces one value, if that is what its maker saw or what they want.
func (m *merge) set(e Edit, names renames) (err error) {
	if e.Value, err = m.inValue(e, e.Value, names); err != nil {
		return err
	}
	if e.Op == opSetScenario {
		e.Port = names.of(thingNames, e.Port)
	}
	if e.Op == opSetScenario || e.Op == opRenameScenario {
		e.ID = names.of(scenarioNames, e.ID)
	}
	if e.Was == nil {
		return m.apply(e)
	}
	followed, _ := m.inValue(e, e.Was, names)
	mark := len(m.applied)
	for _, was := range []json.RawMessage{followed, e.Was, e.Value} {
		e.Was = was
		if err = m.apply(e); !errors.Is(err, ErrConflict) {
			break
		}
		if err := m.rewind(mark); err != nil {
			return err
		}
	}
	return err
}
