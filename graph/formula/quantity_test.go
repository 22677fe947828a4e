package formula

import "testing"

func TestQuantities(t *testing.T) {
	for text, want := range map[string]string{
		"3.5 million": "3500000", "2 Billions": "2e9", "4.2Qa": "4.2e15", "1.23Dc": "1.23e33", "7aa": "7e15", "1 az": "1e90", "5 k": "5000",
		"1.5만": "15000", "2억": "2e8", "1억 2000만": "1.2e8", "3천만": "3e7", "1万5000": "15000", "1,234,567.5": "1234567.5", "−1.20Qi": "-1.2e18", "≈1.2M": "1.2e6",
		"5 days": "432000", "2 Hours": "7200", "1h 15m": "4500", "1h30min": "5400", "45 sec": "45", "3 h 12 min": "11520", "1 y 2 d": "31708800",
		"0:00:30": "30", "2 d 03:12:05.5": "184325.5", "1,000 d 00:00:01": "86400001", "250ms": "0.25", "1시간 30분": "5400", ".5 h": "1800",
	} {
		value, _ := ParseNumber(want)
		if got, err := ParseNumber(text); err != nil || got.Cmp(value) != 0 {
			t.Errorf("%q: %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"10m", "10 m", "2xp", "1:30", "1 000", "1,50", "0,125", "1min 2h", "1h 30", "1M 5k", "2 * 5 days", "0:61:00", "5 dayz"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q was read as %s", text, tree(got))
		}
	}
	if got := Rename("5 days", "days", "Shifts"); got != "5 days" {
		t.Errorf("a unit was renamed: %s", got)
	}
}
