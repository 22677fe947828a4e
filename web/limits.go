package web

import (
	"cmp"
	"time"
)

// Limits bound what one person may have at once. A person is an account, the anonymous visitors
// of one share link together, or the owner in personal mode. A zero field takes its default,
// which docs/reference/operating.md lists, and none may be negative.
type Limits struct {
	// Runs is how many live runs and rooms may be awake, and ServerRuns how many of everyone's together.
	Runs, ServerRuns int
	// Streams is how many event streams may be open.
	Streams int
	// Sweeps is how many may be under way, and SweepRuns how many runs one may have.
	Sweeps, SweepRuns int
	// Compute is the processor time for one run of a sweep, a forecast or a search, and for playing one replay.
	Compute time.Duration
	// DiskBytes is how much may be stored.
	DiskBytes int64
	// RunMemory is how many bytes one run of any kind may need, and ServerMemory how many everyone's may together.
	RunMemory, ServerMemory int64
}

// The limits that cannot be set.
const (
	maxComputations = 8
	maxSweepsKept   = 100
	// maxUploads is how many requests with a large body may be under way.
	maxUploads = 4
	// These are tries at a password in five minutes.
	attemptsPerAddress = 50
	attemptsPerName    = 10
)

// withDefaults gives each of a team's people a part of the server, and the one person of personal mode all of it.
func (l Limits) withDefaults(team bool) Limits {
	usual := Limits{Runs: 1000, Streams: 4000, DiskBytes: 20 << 30}
	if team {
		usual = Limits{Runs: 100, Streams: 500, DiskBytes: 2 << 30}
	}
	return Limits{
		Runs: cmp.Or(l.Runs, usual.Runs), ServerRuns: cmp.Or(l.ServerRuns, max(2000, 2*l.Runs)), Streams: cmp.Or(l.Streams, usual.Streams),
		Sweeps: cmp.Or(l.Sweeps, 8), SweepRuns: cmp.Or(l.SweepRuns, 20_000), Compute: cmp.Or(l.Compute, 2*time.Minute),
		DiskBytes: cmp.Or(l.DiskBytes, usual.DiskBytes),
		RunMemory: cmp.Or(l.RunMemory, 1<<30), ServerMemory: l.Memory(),
	}
}

// Memory is ServerMemory, or else its default.
func (l Limits) Memory() int64 { return cmp.Or(l.ServerMemory, max(2<<30, 2*l.RunMemory)) }
