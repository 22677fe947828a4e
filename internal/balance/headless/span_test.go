package headless

import (
	"testing"
	"time"
)

func TestParseSpan(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90s": 90 * time.Second, "1h30m": 90 * time.Minute, "10min": 10 * time.Minute, "7d": 168 * time.Hour,
		"1d12h": 36 * time.Hour, "0.1d": 144 * time.Minute, "0": 0, "3 h 12 min": 192 * time.Minute,
		"5 days": 120 * time.Hour, "10m": 10 * time.Minute, "2 d 03:00:00": 51 * time.Hour, "500ms": time.Second / 2,
	} {
		if got, err := ParseSpan(text); err != nil || got != want {
			t.Errorf("%s: %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "60", "d", "1x", "5M", "-1h", "-1d", "1d-1h", "1h1d", "1d1d", "36526d", "900000h", "infd", "1 2h"} {
		if _, err := ParseSpan(text); err == nil {
			t.Errorf("%q was taken as a time", text)
		}
	}
}

func TestHorizon(t *testing.T) {
	for text, want := range map[string]int64{"": 36_288_000, "0.1s": 6, "36525d": 189_345_600_000} {
		if limit, err := Horizon(text); err != nil || limit.Ticks != want || limit.For <= 0 {
			t.Errorf("%q: %+v, %v; want %d ticks", text, limit, err, want)
		}
	}
	// To a Limit, no ticks would mean no end.
	if _, err := Horizon("0"); err == nil {
		t.Error("a horizon of zero was taken")
	}
}
