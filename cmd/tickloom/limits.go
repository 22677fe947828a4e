package main

import (
	"math"
	"time"

	"tickloom/web"
)

// limitFlags set what one person, or one link's visitors, may have. Each is nil for its default.
type limitFlags struct {
	Runs       *int           `name:"max-runs" placeholder:"N" env:"TICKLOOM_MAX_RUNS" help:"Live runs and rooms awake at once (1000; 100 in team mode)."`
	ServerRuns *int           `name:"max-server-runs" placeholder:"N" env:"TICKLOOM_MAX_SERVER_RUNS" help:"The same for everyone together (2000, or twice --max-runs if that is more)."`
	Streams    *int           `name:"max-streams" placeholder:"N" env:"TICKLOOM_MAX_STREAMS" help:"Open event streams (4000; 500 in team mode)."`
	Sweeps     *int           `name:"max-sweeps" placeholder:"N" env:"TICKLOOM_MAX_SWEEPS" help:"Sweeps and fits under way (8)."`
	SweepRuns  *int           `name:"max-sweep-runs" placeholder:"N" env:"TICKLOOM_MAX_SWEEP_RUNS" help:"Runs in one sweep or fit (20000)."`
	Compute    *time.Duration `name:"max-compute" placeholder:"TIME" env:"TICKLOOM_MAX_COMPUTE" help:"Computing for one run of a sweep, forecast, search or replay (2m)."`
	DiskMB     *int64         `name:"max-disk-mb" placeholder:"N" env:"TICKLOOM_MAX_DISK_MB" help:"Megabytes stored (20480; 2048 in team mode)."`
	RunMB      *int64         `name:"max-run-memory-mb" placeholder:"N" env:"TICKLOOM_MAX_RUN_MEMORY_MB" help:"Megabytes of memory for one run of any kind (1024)."`
	ServerMB   *int64         `name:"max-server-memory-mb" placeholder:"N" env:"TICKLOOM_MAX_SERVER_MEMORY_MB" help:"The same for everyone's together (2048, or twice --max-run-memory-mb if that is more)."`
}

func (f limitFlags) limits() (limits web.Limits, err error) {
	limits = web.Limits{
		Runs:         positive(f.Runs, "--max-runs", &err),
		ServerRuns:   positive(f.ServerRuns, "--max-server-runs", &err),
		Streams:      positive(f.Streams, "--max-streams", &err),
		Sweeps:       positive(f.Sweeps, "--max-sweeps", &err),
		SweepRuns:    positive(f.SweepRuns, "--max-sweep-runs", &err),
		Compute:      positive(f.Compute, "--max-compute", &err),
		DiskBytes:    megabytes(f.DiskMB, "--max-disk-mb", &err),
		RunMemory:    megabytes(f.RunMB, "--max-run-memory-mb", &err),
		ServerMemory: megabytes(f.ServerMB, "--max-server-memory-mb", &err),
	}
	return limits, err
}

// megabytes is [positive] in bytes, far enough from overflow to be doubled and added to.
func megabytes(value *int64, flag string, err *error) int64 {
	return min(positive(value, flag, err), math.MaxInt64>>23) << 20
}

// positive gives a flag's value, or 0 if it was left out. It sets err if the value is not above zero.
func positive[T int | int64 | time.Duration](value *T, flag string, err *error) T {
	if value == nil {
		return 0
	}
	if *value <= 0 {
		*err = usageErrorf("%s must be more than 0, not %v", flag, *value)
	}
	return *value
}
