package web

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/limit/quota"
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
}

// The limits that cannot be set.
const (
	maxComputations = 8
	maxSweepsKept   = 100
	// maxUploads is how many requests with more than largeBody may be under way, since each is held in memory.
	maxUploads = 4
	largeBody  = 1 << 20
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
	}
}

func (l Limits) streamSlots() *quota.Counter {
	return quota.New(l.Streams, failure.New(failure.OverLimit,
		"this server's limit on the streams that one person or link has open is %d (--max-streams); close a tab or a watcher", l.Streams))
}

func uploadSlots() *quota.Counter {
	return quota.New(maxUploads, failure.New(failure.OverLimit, "one person or link may send %d requests of over 1 MB at once; wait for one", maxUploads))
}

// countUpload calls serve, unless the request may be large and its person has too many such.
func (s *server) countUpload(r *http.Request, serve func() error) error {
	if r.ContentLength < 0 || r.ContentLength > largeBody {
		release, err := s.uploadSlots.Take(personOf(r))
		if err != nil {
			return err
		}
		defer release()
	}
	return serve()
}

// size writes a number of bytes in the units of --max-disk-mb.
func size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d kB", (bytes+1023)>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}

// personOf names whose limits and share of the cores a request uses.
func personOf(r *http.Request) string { return cmp.Or(grantOf(r).account.ID, grantOf(r).link) }
