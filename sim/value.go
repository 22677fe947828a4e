package sim

import (
	"strconv"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

var zero, one, sixty = num.FromInt(0), num.FromInt(1), num.FromInt(ticksPerSecond)

// A value holds any type: a number, or what one or two fixed registers hold.
type value struct {
	number num.Number
	x, y   num.Fixed
}

// A record is a result of the run. Its kind is Invalid until it is first recorded.
type record struct {
	kind  bytecode.Type
	value value
}

func (s *Session) load(t bytecode.Type, reg int32) value {
	switch t {
	case bytecode.Number:
		return value{number: s.numbers[reg]}
	case bytecode.Vec:
		return value{x: s.fixeds[reg], y: s.fixeds[reg+1]}
	default:
		return value{x: s.fixeds[reg]}
	}
}

func (s *Session) store(t bytecode.Type, reg int32, v *value) {
	switch t {
	case bytecode.Number:
		s.numbers[reg] = v.number
	case bytecode.Vec:
		s.fixeds[reg], s.fixeds[reg+1] = v.x, v.y
	default:
		s.fixeds[reg] = v.x
	}
}

// format spells a value for people, at full precision.
func (s *Session) format(t bytecode.Type, v value) string {
	switch t {
	case bytecode.Number:
		return v.number.String()
	case bytecode.Fixed:
		return v.x.String()
	case bytecode.Bool:
		return strconv.FormatBool(v.x != 0)
	case bytecode.Vec:
		return "vec(" + v.x.String() + ", " + v.y.String() + ")"
	case bytecode.Text:
		return s.code.Texts[v.x]
	case bytecode.Invalid:
		return ""
	}
	switch {
	case v.x == 0:
		return "none"
	case t == bytecode.Ref && bytecode.IsThing(v.x):
		return s.code.Things[v.x].Name
	case t == bytecode.Ref:
		return s.nameUnit(v.x)
	}
	return "#" + strconv.FormatInt(int64(v.x), 10)
}

// wholeOf is a number rounded down, or as near to that as never allows.
func wholeOf(n num.Number) int64 {
	if whole, fits := n.Floor().Int64(); fits {
		return min(max(whole, -never), never)
	}
	return int64(n.Sign()) * never
}
