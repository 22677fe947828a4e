package workbook

import (
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"tickloom/sim/num"
)

// A format is what a cell's number format says of its meaning.
type format uint8

const (
	plain format = iota
	percent
	// change is a percent that shows its plus sign.
	change
	span
	date
)

var (
	// What a format shows as it stands, and its colours and conditions. [h], [m] and [s] are elapsed time.
	literal = regexp.MustCompile(`"[^"]*"|[\\_*].|\[(?:[^hms\]][^\]]*|[hms]+[^hms\]][^\]]*)\]|general|am/pm`)
	// The formats that have a number and no code.
	builtIn = map[int]format{9: percent, 10: percent, 18: span, 19: span, 20: span, 21: span, 32: span, 33: span, 45: span, 46: span, 47: span}
)

func (b *book) formatOf(style int32) format {
	f, known := b.formats[style]
	if !known {
		if s, err := b.file.GetStyle(int(style)); err == nil {
			f = classify(s)
		}
		b.formats[style] = f
	}
	return f
}

func classify(s *excelize.Style) format {
	if s.CustomNumFmt == nil {
		if f, known := builtIn[s.NumFmt]; known || s.NumFmt < 14 || s.NumFmt > 58 || 37 <= s.NumFmt && s.NumFmt <= 49 {
			return f
		}
		return date
	}
	positive, _, _ := strings.Cut(strings.ToLower(*s.CustomNumFmt), ";")
	switch code := literal.ReplaceAllString(positive, ""); {
	case strings.Contains(code, "%") && strings.Contains(positive, "+"):
		return change
	case strings.Contains(code, "%"):
		return percent
	case strings.ContainsAny(code, "hs") && !strings.Contains(code, "y"):
		return span
	case strings.ContainsAny(code, "yd"):
		return date
	case strings.Contains(code, "[m"):
		return span
	}
	return plain
}

// spell writes a number so that its meaning is kept.
func (f format) spell(value float64) string {
	switch f {
	case percent, change:
		share, _ := num.Parse(spell(value)) // what is not finite stays zero
		text := share.Mul(num.FromInt(100)).String() + "%"
		if f == change && value >= 0 {
			return "+" + text
		}
		return text
	case span:
		// A spreadsheet counts time in days, and to the millisecond.
		days, _ := num.Parse(spell(value))
		return days.Mul(num.FromInt(86400)).RoundPlaces(3).String() + "s"
	case date:
		// No formula reads this, as it would 2/6/2026. Excel makes a date of a range such as 2-6.
		if day, err := excelize.ExcelDateToTime(value, false); err == nil {
			return day.Format("Jan 2, 2006")
		}
	}
	return spell(value)
}
