package bytecode

// A Column is values of one type, of which a run works out only the one that it asks for, in one step.
type Column struct {
	// Table and Title are what a fault calls it.
	Table, Title string
	// Cells has a routine for each row.
	Cells []Code
	// Of gives the index in Cells of each thing's row. It is only ever looked up.
	Of map[ThingID]int32
}

// Pulled lists the routines that an instruction may run.
func (p *Program) Pulled(in *Instr) []Code {
	switch in.Op {
	case Pull:
		return []Code{Code(in.B)}
	case Cell, CellOf:
		return p.Columns[in.C].Cells
	}
	return nil
}
