package findings

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// uses says what a program's formulas and flows can do with each thing, whether or not a run comes to that.
type uses struct {
	code *bytecode.Program
	// reads are by the thing that is read. Those of a ref that could hold anything are under None.
	reads map[bytecode.ThingID][]read
	// priced marks the stocks that pay for something or that a converter takes, changed those that a flow may lower, and staffing workers.
	priced, changed, staffing map[bytecode.ThingID]bool
	// writers has the instruction that writes each fixed register, or nil if several do.
	writers map[int32]*bytecode.Instr
	// goals are the sites of the milestones.
	goals map[bytecode.SiteID]bool
}

type read struct {
	field bytecode.Field
	site  bytecode.SiteID
}

func usesOf(code *bytecode.Program) *uses {
	u := &uses{
		code: code, reads: map[bytecode.ThingID][]read{}, writers: map[int32]*bytecode.Instr{}, goals: map[bytecode.SiteID]bool{},
		priced: map[bytecode.ThingID]bool{}, changed: map[bytecode.ThingID]bool{}, staffing: map[bytecode.ThingID]bool{},
	}
	for in := range u.instructions {
		_, writes := code.Operands(in)
		for _, written := range writes {
			if _, again := u.writers[written.Reg]; written.Type != bytecode.Number {
				if u.writers[written.Reg] = in; again {
					u.writers[written.Reg] = nil
				}
			}
		}
	}
	for in := range u.instructions {
		switch {
		case in.Op == bytecode.Read:
			if id, counts := u.held(in.B); counts {
				u.reads[id] = append(u.reads[id], read{bytecode.Field(in.C), in.Site})
			}
		case in.Op == bytecode.Change && code.Numbers[in.B].Sign() <= 0:
			// An amount that is worked out holds no number above zero yet.
			id, _ := u.held(in.A)
			u.changed[id] = true
		}
	}
	for i := range code.Things {
		t := &code.Things[i]
		for _, term := range slices.Concat(t.Costs, t.Inputs) {
			u.priced[term.Stock] = true
		}
		for _, id := range t.Members {
			u.staffing[id] = u.staffing[id] || t.Kind == bytecode.Job
		}
		u.goals[t.Site] = u.goals[t.Site] || t.Kind == bytecode.Milestone
	}
	return u
}

func (u *uses) instructions(yield func(*bytecode.Instr) bool) {
	lists := [][]bytecode.Instr{u.code.Flow}
	for i := range u.code.Routines {
		lists = append(lists, u.code.Routines[i].Code)
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// held is the thing in a ref register, or None if it could be any. A bot's item and a factor's target give no thing a use, so they do not count.
func (u *uses) held(register int32) (id bytecode.ThingID, counts bool) {
	writer, written := u.writers[register]
	switch ref := u.code.Fixeds[register]; {
	case !written && ref > 0 && ref < num.Fixed(len(u.code.Things)):
		return bytecode.ThingID(ref), true
	case writer == nil:
		return bytecode.None, true
	case writer.Op == bytecode.Seated:
		return bytecode.ThingID(writer.C), true
	}
	return bytecode.None, writer.Op != bytecode.Item && writer.Op != bytecode.Target
}

// isRead reports whether a formula reads one of some fields of a thing, at a site that counts. Its own never does.
func (u *uses) isRead(id bytecode.ThingID, counts func(bytecode.SiteID) bool, fields ...bytecode.Field) bool {
	return slices.ContainsFunc(slices.Concat(u.reads[id], u.reads[bytecode.None]), func(r read) bool {
		return slices.Contains(fields, r.field) && r.site != u.code.Things[id].Site && counts(r.site)
	})
}

func anywhere(bytecode.SiteID) bool { return true }

func (u *uses) outsideGoals(site bytecode.SiteID) bool { return !u.goals[site] }

// isSpent reports whether anything can take from a stock, but for an income below zero.
func (u *uses) isSpent(id bytecode.ThingID) bool {
	return u.priced[id] || u.changed[id] || u.changed[bytecode.None] || u.staffing[id]
}

var (
	stockFields = []bytecode.Field{bytecode.Amount, bytecode.Earned, bytecode.Lifetime, bytecode.Free}
	countFields = []bytecode.Field{bytecode.Owned, bytecode.Bought, bytecode.Free}
)
