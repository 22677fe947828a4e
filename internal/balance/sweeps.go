package balance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/balance/sweep"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/store"
)

// saveInterval is how often a sweep's rows are stored, and so about how much work a crash can lose.
const saveInterval = 250 * time.Millisecond

// A Question is a sweep as a person asks for it.
type Question struct {
	Vary     []sweep.Vary `json:"vary"`
	Seeds    int          `json:"seeds"`
	Scenario string       `json:"scenario"`
	Horizon  string       `json:"horizon"`
}

// A description is what is stored of a sweep beside its rows.
type description struct {
	Question
	Names   []string          `json:"names"`
	Results []headless.Result `json:"results"`
}

// SweepLimits bound the stored sweeps.
type SweepLimits struct {
	// Runs is the most in one sweep, and Kept the most sweeps in one project.
	Runs, Kept int
}

// Sweeps runs a store's sweeps, each at the revision that it began on. It is safe for concurrent use.
type Sweeps struct {
	store  *store.Store
	pool   *cores.Pool
	limits SweepLimits
	// lifetime ends when the server does. What is under way then stays so in the store.
	lifetime   context.Context
	end        context.CancelFunc
	goroutines sync.WaitGroup

	mu      sync.Mutex
	cancels map[string]context.CancelFunc
}

// NewSweeps gives the sweeps of a store. None runs until it is started or resumed.
func NewSweeps(db *store.Store, pool *cores.Pool, limits SweepLimits) *Sweeps {
	lifetime, end := context.WithCancel(context.Background())
	return &Sweeps{store: db, pool: pool, limits: limits, lifetime: lifetime, end: end, cancels: map[string]context.CancelFunc{}}
}

// Close stops the sweeps that are under way, and waits until their rows are stored.
func (s *Sweeps) Close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.goroutines.Wait()
}

type runnerMaker func(*graph.Project, sim.Limit, *cores.Job) (*headless.Runner, error)

func (q Question) plan(newRunner runnerMaker, project *graph.Project, job *cores.Job, mostRuns int) (*sweep.Plan, error) {
	limit, err := headless.Horizon(q.Horizon)
	if err != nil {
		return nil, err
	}
	runner, err := newRunner(project, limit, job)
	if err != nil {
		return nil, err
	}
	return sweep.NewPlan(runner, sweep.Request{Vary: q.Vary, Seeds: q.Seeds, Scenario: q.Scenario, MostRuns: mostRuns})
}

// Start stores a sweep of a project as it now stands, sets it going on a person's share of the cores, and gives its id.
func (s *Sweeps) Start(ctx context.Context, projectID, person string, q Question) (id string, err error) {
	project, revision, err := s.store.Projects.Latest(ctx, projectID)
	if err != nil {
		return "", err
	}
	job, err := s.pool.Begin(person, cores.Unattended)
	if err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			job.End()
		}
	}()
	q.Horizon = cmp.Or(q.Horizon, project.Horizon, headless.DefaultHorizon)
	plan, err := q.plan(headless.NewRunner, project, job, s.limits.Runs)
	if err != nil {
		return "", err
	}
	if kept, err := s.store.Sweeps.List(ctx, projectID); err != nil || len(kept) >= s.limits.Kept {
		return "", cmp.Or(err, failure.New(failure.TooLarge, "a project keeps at most %d sweeps; delete one first", s.limits.Kept))
	}
	record := store.Sweep{Project: projectID, Revision: revision, Person: person, Runs: plan.Runs, Engine: bytecode.Version}
	if record.Description, err = json.Marshal(description{q, plan.Names, plan.Results}); err != nil {
		return "", err
	}
	if err := s.store.Sweeps.Create(ctx, &record); err != nil {
		return "", err
	}
	s.launch(record, plan, job)
	return record.ID, nil
}

// Resume carries on with the sweeps that were under way when the server last stopped.
// One that was begun under older rules starts again, so that no table mixes two sets of rules.
func (s *Sweeps) Resume(ctx context.Context) error {
	// Being cut short here must not be taken for a sweep that cannot go on.
	ctx = context.WithoutCancel(ctx)
	records, err := s.store.Sweeps.Running(ctx)
	for _, record := range records {
		// The limit on sweeps may have been lowered since it began.
		job := s.pool.Admit(record.Person, cores.Unattended)
		plan, cause := s.replan(ctx, record, job)
		if cause == nil && IsOlder(record) {
			record.Done, cause = 0, s.store.Sweeps.Restart(ctx, record.ID, bytecode.Version)
		}
		if cause == nil {
			s.launch(record, plan, job)
			continue
		}
		job.End()
		err = errors.Join(err, s.store.Sweeps.End(ctx, record.ID, store.SweepFailed, cause.Error()))
	}
	return err
}

func (s *Sweeps) replan(ctx context.Context, record store.Sweep, job *cores.Job) (*sweep.Plan, error) {
	var d description
	project, err := s.store.Projects.At(ctx, record.Project, record.Revision)
	if err := cmp.Or(err, json.Unmarshal(record.Description, &d)); err != nil {
		return nil, err
	}
	return d.plan(headless.NewStoredRunner, project, job, record.Runs)
}

func (s *Sweeps) launch(record store.Sweep, plan *sweep.Plan, job *cores.Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lifetime.Err() != nil {
		job.End()
		return
	}
	ctx, cancel := context.WithCancel(s.lifetime)
	s.cancels[record.ID] = cancel
	s.goroutines.Go(func() {
		status, message := store.SweepFinished, ""
		err := s.work(ctx, record, plan)
		job.End()
		if err != nil {
			status, message = store.SweepFailed, err.Error()
		}
		if ctx.Err() == nil {
			if err := whenThereIsRoom(ctx, func() error { return s.store.Sweeps.End(ctx, record.ID, status, message) }); err != nil {
				slog.Error("a sweep's end was not stored", "sweep", record.ID, "error", err)
			}
		}
		s.stop(record.ID)
	})
}

func (s *Sweeps) work(ctx context.Context, record store.Sweep, plan *sweep.Plan) error {
	var batch [][]byte
	var saved time.Time
	save := func() error {
		err := whenThereIsRoom(ctx, func() error { return s.store.Sweeps.AddRows(ctx, record, batch) })
		record.Done, batch, saved = record.Done+len(batch), nil, time.Now()
		return err
	}
	err := plan.Run(ctx, sweep.Share{First: record.Done, Every: 1}, func(row sweep.Row) error {
		encoded, err := json.Marshal(row)
		if batch = append(batch, encoded); err != nil || time.Since(saved) < saveInterval {
			return err
		}
		// A project that has been deleted is worth no more work.
		_, err = s.store.Projects.Summary(ctx, record.Project)
		return cmp.Or(save(), err)
	})
	return cmp.Or(err, save())
}

// whenThereIsRoom makes a write, again and again while the disk is full.
func whenThereIsRoom(ctx context.Context, write func() error) error {
	for {
		err := write()
		if !errors.Is(err, store.ErrFull) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(time.Second):
		}
	}
}

func (s *Sweeps) stop(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
		delete(s.cancels, id)
	}
}

// Cancel ends a sweep, which keeps the rows that it has.
func (s *Sweeps) Cancel(ctx context.Context, id string) error {
	defer s.stop(id)
	return s.store.Sweeps.End(ctx, id, store.SweepCancelled, "")
}

// Delete removes a sweep with its rows.
func (s *Sweeps) Delete(ctx context.Context, id string) error {
	s.stop(id)
	return s.store.Sweeps.Delete(ctx, id)
}
