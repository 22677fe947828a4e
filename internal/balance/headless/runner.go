// Package headless runs a project with nobody playing, on shared cores, and measures how the run went.
package headless

import (
	"context"
	"strconv"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

// A Runner makes any number of runs of one project, at once if need be.
type Runner struct {
	Project *graph.Project
	// Limit ends each run. The runner sets its Progress.
	Limit sim.Limit
	Job   *cores.Job

	program *sim.Program
	origin  *Origin
}

// NewRunner compiles a project. Its error is the project's problems.
func NewRunner(project *graph.Project, limit sim.Limit, job *cores.Job) (*Runner, error) {
	program, err := nodes.Compile(project)
	return &Runner{Project: project, Limit: limit, Job: job, program: program}, err
}

// NewStoredRunner is [NewRunner] for work that was begun earlier, which a newly found problem need not stop.
func NewStoredRunner(project *graph.Project, limit sim.Limit, job *cores.Job) (*Runner, error) {
	program, err := nodes.CompileStored(project)
	return &Runner{Project: project, Limit: limit, Job: job, program: program}, err
}

// Program is the project, compiled.
func (r *Runner) Program() *sim.Program { return r.program }

// Outline says what a run would start with, or which parameter keeps it from starting.
func (r *Runner) Outline(options sim.Options) (view.Outline, error) {
	var outline view.Outline
	session, err := sim.NewSession(context.Background(), r.program, options)
	if err != nil {
		return outline, failure.New(failure.Invalid, "%v", err)
	}
	session.Outline(&outline)
	return outline, nil
}

// Run makes one run. Watch, unless nil, sees the session every few milliseconds,
// and once more when it has ended. Whatever goes wrong is the outcome's error.
func (r *Runner) Run(ctx context.Context, options sim.Options, watch func(*sim.Session)) Outcome {
	outcome := Outcome{Status: sim.Failed, Results: map[string]string{}}
	if watch == nil {
		watch = func(*sim.Session) {}
	}
	err := r.Job.Do(ctx, func(ctx context.Context, yield func()) {
		session, limit, err := r.begin(ctx, options)
		if err != nil {
			outcome.Error = &sim.Fault{Message: err.Error()}
			return
		}
		limit.Progress = func(int64) {
			watch(session)
			yield()
		}
		session.Run(limit)
		watch(session)
		outcome = Measure(session)
	})
	if err != nil {
		outcome.Status, outcome.Error = sim.Failed, &sim.Fault{Message: err.Error(), Tick: outcome.Ticks}
	}
	return outcome
}

// An Outcome is how a run went.
type Outcome struct {
	Status sim.Status `json:"status"`
	Ticks  int64      `json:"ticks"`
	Hash   string     `json:"hash"`
	// Results holds what the run has a value for, by [Result.Key]. Times are in ticks.
	Results map[string]string `json:"results"`
	// Played holds, by a milestone's name, the ticks that the Player had played by then.
	Played map[string]int64 `json:"played,omitempty"`
	Error  *sim.Fault       `json:"error,omitempty"`
	// Unchecked names the Expects that the run ended short of. Its results stand all the same.
	Unchecked []sim.Fault `json:"unchecked,omitempty"`
}

// Arrival is when a target's milestone fell, in ticks of the target's own clock.
func (o Outcome) Arrival(target view.Target) (ticks int64, reached bool) {
	if target.Played {
		ticks, reached = o.Played[target.Name]
		return ticks, reached
	}
	ticks, err := strconv.ParseInt(o.Results[resultOf(Milestone, target.Name).Key], 10, 64)
	return ticks, err == nil
}

// Complaint says what went wrong and where, or nothing if all went well.
func (o Outcome) Complaint() string {
	switch {
	case o.Error == nil:
		return ""
	case o.Error.Node == "":
		return o.Error.Message
	}
	return o.Error.Error()
}

// Objection is [Outcome.Complaint], or else what is said of the first Expect that is unchecked.
func (o Outcome) Objection() string {
	if o.Error == nil && len(o.Unchecked) > 0 {
		return o.Unchecked[0].Error()
	}
	return o.Complaint()
}

// Measure reads a run's outcome so far.
func Measure(session *sim.Session) Outcome {
	var outline view.Outline
	session.Outline(&outline)
	state := session.State()
	results := map[string]string{}
	for name, value := range state.Records {
		results[resultOf(Record, name).Key] = value
	}
	for name, tick := range state.Milestones {
		results[resultOf(Milestone, name).Key] = strconv.FormatInt(tick, 10)
	}
	for _, name := range outline.Resources {
		if value, ok := state.Values[name]; ok {
			results[resultOf(Amount, name).Key] = value
		}
	}
	if len(outline.Gaps) > 0 {
		results[longestWait.Key] = strconv.FormatInt(outline.Gaps[0].To-outline.Gaps[0].From, 10)
	}
	return Outcome{state.Status, state.Ticks, state.Hash, results, state.Played, state.Error, session.Unchecked()}
}

// A Kind is a kind of result.
type Kind string

// A Milestone is the tick on which one is reached, an Amount a resource's at the end, and a Wait the longest between purchases.
const (
	Record    Kind = "record"
	Milestone Kind = "milestone"
	Amount    Kind = "amount"
	Wait      Kind = "wait"
)

// A Result is something that can be measured of a run.
type Result struct {
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
}

func resultOf(kind Kind, name string) Result { return Result{string(kind) + ":" + name, kind, name} }

var longestWait = resultOf(Wait, "Longest wait")

// IsTime reports whether the result counts ticks.
func (r Result) IsTime() bool { return r.Kind == Milestone || r.Kind == Wait }

// Results lists what can be measured of a project, whether or not a given run gets to it.
func Results(outline view.Outline) []Result {
	var results []Result
	// Two World graphs may use one name.
	seen := map[Result]bool{}
	add := func(kind Kind, names []string) {
		for _, name := range names {
			if result := resultOf(kind, name); !seen[result] {
				seen[result], results = true, append(results, result)
			}
		}
	}
	add(Record, outline.Records)
	add(Milestone, outline.Milestones)
	add(Amount, outline.Resources)
	return append(results, longestWait)
}
