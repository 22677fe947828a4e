package spell

import (
	"testing"

	"tickloom/sim/num"
)

func TestNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "1": "1", "0.25": "0.25", "12.345": "12.3", "999.6": "1K", "1000": "1K", "-1234567": "−1.23M", "0.00012": "0.00012",
		"1e-9": "1e-9", "4.5e60": "4.5e60", "1e400": "1e400", "1e15": "1Qa", "120": "120",
	} {
		if n, _ := num.Parse(text); Number(n) != want {
			t.Errorf("%s: %s, want %s", text, Number(n), want)
		}
	}
}

func TestTimesAndLists(t *testing.T) {
	for _, pair := range [][2]string{
		{Time(0), "0 s"}, {Time(90), "1.5 s"}, {Time(3599), "1 min"}, {Time(60 * 11520), "3 h 12 min"}, {Time(60 * 86460), "1 d"},
		{Percent(0.999), "over 99%"}, {Percent(1), "100%"}, {List([]string{"A"}, 2), "A"}, {List([]string{"A", "B", "C", "D"}, 2), "A, B and 2 more"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s, want %s", pair[0], pair[1])
		}
	}
}
