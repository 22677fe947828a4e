package bytecode

import (
	"fmt"
	"strconv"
	"strings"
)

// Disassemble yields the program as lines of text: the flows and then each routine, under the keys of their sites.
func (p *Program) Disassemble(yield func(line string) bool) {
	list := func(title string, code []Instr) bool {
		more, site := yield(title), SiteID(-1)
		for pc := 0; more && pc < len(code); pc++ {
			in := &code[pc]
			if in.Site != site && int(in.Site) < len(p.Sites) {
				site, more = in.Site, yield("  "+p.Sites[in.Site].Key)
			}
			more = more && yield(fmt.Sprintf("%8d  %s", pc, p.Spell(in)))
		}
		return more
	}
	more := list("flows", p.Flow)
	for code := 1; more && code < len(p.Routines); code++ {
		r := &p.Routines[code]
		title := fmt.Sprintf("routine %d", code)
		if r.Result.Type != Invalid {
			title += " gives " + p.spellRegister(r.Result.Type, r.Result.Reg)
		}
		more = list(title, r.Code)
	}
}

// Spell writes one instruction, such as "NumberCall.mul n4, n3, n2=1.15".
func (p *Program) Spell(in *Instr) string {
	name := in.Op.String()
	if in.Op.Info().UsesFn {
		name += "." + in.Fn.String()
	}
	var operands []string
	for role, value := range in.roles {
		if t, _ := role.register(in, value); t != Invalid {
			operands = append(operands, p.spellRegister(t, value))
		} else if role != Unused {
			operands = append(operands, p.spellIndex(role, value))
		}
	}
	return strings.TrimSpace(name + " " + strings.Join(operands, ", "))
}

// spellRegister names a register, with its value if it is a constant.
func (p *Program) spellRegister(t Type, reg int32) string {
	switch {
	case t == Number && p.Numbers[reg].Cmp(UnsetNumber) == 0:
		return fmt.Sprintf("n%d", reg)
	case t == Number:
		return fmt.Sprintf("n%d=%s", reg, p.Numbers[reg])
	case t == Vec:
		return fmt.Sprintf("(%s, %s)", p.spellRegister(Fixed, reg), p.spellRegister(Fixed, reg+1))
	}
	switch value := p.Fixeds[reg]; {
	case value == UnsetFixed:
		return fmt.Sprintf("f%d", reg)
	case value > 0 && int64(value) < int64(len(p.Things)):
		return fmt.Sprintf("f%d=%s", reg, p.spellIndex(ThingIndex, int32(value)))
	default:
		return fmt.Sprintf("f%d=%s", reg, value)
	}
}

var indexNames = map[Role]string{
	Whole: "", Address: "to ", RoutineIndex: "routine ", SlotIndex: "slot ", PickerIndex: "picker ", DrawIndex: "draw ",
	ColumnIndex: "column ",
}

func (p *Program) spellIndex(role Role, i int32) string {
	switch role {
	case ReadsNOrMost:
		return "max"
	case ThingIndex:
		return fmt.Sprintf("[%s]#%d", p.Things[i].Name, i)
	case TextIndex:
		return strconv.Quote(p.Texts[i])
	case SignalIndex:
		return strconv.Quote(p.Signals[i])
	case RecordIndex:
		return strconv.Quote(p.Records[i])
	case ScriptIndex:
		return "graph " + strconv.Quote(p.Scripts[i].Graph)
	case FieldIndex:
		if Field(i) == Boost {
			return ".boost"
		}
		return "." + FieldNames[i]
	case UnitFieldIndex:
		return "." + p.UnitFields[i].Name
	case LoopIndex:
		return p.spellIndex(ThingIndex, int32(p.Loops[i].Kind)) + " " + p.spellIndex(RoutineIndex, int32(p.Loops[i].Body))
	case ExtraIndex:
		extra := &p.Extras[i]
		var parts []string
		if len(extra.Kinds) > 0 {
			parts = append(parts, fmt.Sprintf("%s of kinds %d", WhoseNames[extra.Whose], extra.Kinds))
		}
		for _, reg := range extra.Regs {
			parts = append(parts, p.spellRegister(Fixed, reg))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	prefix, known := indexNames[role]
	if !known {
		prefix = "?"
	}
	return prefix + strconv.Itoa(int(i))
}
