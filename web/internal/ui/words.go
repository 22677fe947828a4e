package ui

import (
	"fmt"
	"time"
)

// Untitled stands for the name of a project that has none.
const Untitled = "Untitled project"

// ago says roughly how long ago something was, which needs no time zone.
func ago(then time.Time) string {
	since := time.Since(then)
	switch {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", since/time.Minute)
	case since < 48*time.Hour:
		return fmt.Sprintf("%d h ago", since/time.Hour)
	case since < 30*24*time.Hour:
		return fmt.Sprintf("%d days ago", since/(24*time.Hour))
	}
	return then.Format("2 Jan 2006")
}

// Size writes a number of bytes in the units of --max-disk-mb.
func Size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d kB", (bytes+1023)>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}
