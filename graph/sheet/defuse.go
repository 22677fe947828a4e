package sheet

import "regexp"

var (
	// A spreadsheet that expects another separator starts a new cell after it.
	formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\pZ"]*[-=+@＝＋－＠])`)
	negative     = regexp.MustCompile(`^-\d+(\.\d+)?(e-?\d+)?$`)
)

// Defuse marks as text whatever a spreadsheet would take for a formula, and
// changes nothing else. It is for results, which unlike tables are never read back.
func Defuse(cell string) string {
	if negative.MatchString(cell) {
		return cell
	}
	return formulaStart.ReplaceAllString(cell, "$1"+verbatim+"$2")
}
