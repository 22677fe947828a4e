package account

import (
	"fmt"
	"testing"
	"time"
)

func TestNoFiveMinutesHoldMoreTriesThanTheLimit(t *testing.T) {
	for what, c := range map[string]struct {
		limit int
		try   func(int) (address, name string)
	}{
		"one name":    {10, func(i int) (string, string) { return fmt.Sprint("192.0.2.", i%200), []string{"Ada", "ADA"}[i%2] }},
		"one address": {50, func(i int) (string, string) { return "192.0.2.1", fmt.Sprint(i) }},
		"one network": {50, func(i int) (string, string) { return fmt.Sprintf("2001:db8::%x", i), fmt.Sprint(i) }},
	} {
		attempts, start := NewAttempts(50, 10), time.Unix(290, 0)
		var allowed []time.Time
		for second := range 900 {
			address, name := c.try(second)
			if now := start.Add(time.Duration(second) * time.Second); attempts.allow(address, name, now) {
				allowed = append(allowed, now)
			}
		}
		if len(allowed) != 3*c.limit {
			t.Fatalf("%s: %d tries in 15 minutes, want %d", what, len(allowed), 3*c.limit)
		}
		for i, at := range allowed[c.limit:] {
			if span := at.Sub(allowed[i]); span <= attemptWindow {
				t.Fatalf("%s: %d tries within %v", what, c.limit+1, span)
			}
		}
		if attempts.allow("192.0.2.1", "Ben", start.Add(time.Hour)); len(attempts.counts) != 2 {
			t.Errorf("%s: %d counts are kept for one try", what, len(attempts.counts))
		}
	}
}
