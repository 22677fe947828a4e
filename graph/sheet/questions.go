package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// Answers holds the value of a [Choice] for each [Question] that has been answered.
type Answers struct {
	Encoding string `json:"encoding"`
	Decimal  string `json:"decimal"`
	Range    string `json:"range"`
	Percent  string `json:"percent"`
}

// A Question is a doubt that only a person can settle.
type Question struct {
	// Option names it among the [Answers], and on the command line.
	Option  string   `json:"option"`
	Text    string   `json:"text"`
	Choices []Choice `json:"choices"`
	Answer  string   `json:"answer"`
}

// A Choice is one answer, and what it would make of the cell in doubt.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Shows string `json:"shows"`
}

func settles(count int) string {
	if count < 2 {
		return ""
	}
	return fmt.Sprintf(" The answer settles all %d such cells.", count)
}

// ask notes a cell in doubt, and gives what the answer makes of it.
func (r *reader) ask(q Question, cell string) string {
	if r.counts[q.Option]++; r.counts[q.Option] == 1 {
		r.asked = append(r.asked, q)
	}
	if i := slices.IndexFunc(q.Choices, func(c Choice) bool { return c.Value == q.Answer }); i >= 0 {
		return q.Choices[i].Shows
	}
	return cell
}

// ends reads a range. In 2-6k, the suffix is that of both.
func ends(cell, mark string) (low, high num.Number, ok bool) {
	m := ranged.FindStringSubmatch(cell)
	if strings.Trim(m[1], decimalDigits+".,") == "" {
		if shared := m[1] + strings.TrimLeft(m[2], decimalDigits+".,"); shared != m[1] {
			if low, high, ok = ends(shared+"-"+m[2], mark); ok && low.Cmp(high) < 0 {
				return low, high, true
			}
		}
	}
	low, lowErr := formula.ParseNumber(numberIn(m[1], cmp.Or(mark, ".")))
	high, highErr := formula.ParseNumber(numberIn(m[2], cmp.Or(mark, ".")))
	return low, high, lowErr == nil && highErr == nil
}

// ranged reads a cell such as 2-6, which as a formula would be -4.
func (r *reader) ranged(c column, line int, cell string) string {
	low, high, ok := ends(cell, c.mark)
	unread := c.fills.Key == "" && c.title != ""
	switch {
	case ok && !unread && low.Cmp(high) < 0:
		chosen := r.ask(Question{
			Option: "range", Answer: r.Range, Text: fmt.Sprintf("%s on line %d is a range. Which value should stand for it?", cell, line),
			Choices: []Choice{{"low", "The least", low.String()}, {"middle", "The middle", low.Add(high).Div(num.FromInt(2)).String()}, {"high", "The most", high.String()}},
		}, cell)
		if chosen == cell {
			return cell
		}
		// The value is then read as if the cell had held it, with its unit and its per cent sign.
		if c.mark = "."; strings.HasSuffix(cell, "%") {
			chosen = valueOf(chosen+"e2") + "%"
		} else if !isBare(numberIn(ranged.FindStringSubmatch(cell)[2], ".")) && !strings.HasPrefix(c.unit, "/") {
			c.unit = ""
		}
		c.shares = c.shares || c.multiplies() && c.isShare(c.number(chosen, true))
		return r.value(c, line, chosen)
	case unread && !c.codes:
		// A formula that comes to read it then has a problem, and no wrong number.
		return ranged.ReplaceAllString(cell, "$1 to $2")
	}
	return cell
}

// share reads a cell such as 20%, or such as 0.2 where that may be one. One with a sign stays, since a factor takes it as a change.
func (r *reader) share(c column, line int, cell string) string {
	value, err := formula.ParseNumber(cell)
	switch {
	case err != nil || !startsWithDigit(cell):
		return cell
	case c.fills.Key == "growth" && !c.isShare(cell) && !strings.HasSuffix(cell, "%"):
		return cell
	case !c.shares:
		return value.String()
	case c.fills.Key == "growth" && strings.HasSuffix(cell, "%"):
		return "+" + cell
	}
	one, percent := num.FromInt(1), value.Mul(num.FromInt(100)).String()+"%"
	return r.ask(Question{
		Option: "percent", Answer: r.Percent, Text: fmt.Sprintf("Which %s is %s on line %d?", c.fills.Key, cell, line),
		Choices: []Choice{{"more", percent + " more", one.Add(value).String()}, {"less", percent + " less", one.Sub(value).String()}, {"of", percent + " of it", value.String()}},
	}, cell)
}
