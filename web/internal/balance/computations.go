package balance

import (
	"context"
	"net/http"

	"tickloom/internal/balance"
	"tickloom/internal/balance/fit"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/web/internal/httpx"
)

// A computation sends its findings as it goes, and gives the last of them.
type computation func(ctx context.Context, send httpx.SendFunc) (last any, err error)

// streamComputation reads a question, and answers it in events, from "outline"
// to "done". The stream lasts only as long as the work, and closing it cancels the work.
func (h *Handlers) streamComputation(w http.ResponseWriter, r *http.Request, question any, of *subject, prepare func(compiled) (computation, error)) error {
	if err := httpx.ReadJSON(w, r, question); err != nil {
		return err
	}
	return h.withSubject(r, *of, httpx.PersonOf(r), func(c compiled, o outline) error {
		compute, err := prepare(c)
		if err != nil {
			return err
		}
		return h.Streams.Work(w, r, httpx.ProjectID(r), func(r *http.Request, send httpx.SendFunc) (any, error) {
			if err := httpx.SendJSON(send, "outline", o); err != nil {
				return nil, err
			}
			return compute(r.Context(), send)
		})
	})
}

func (h *Handlers) forecast(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		Scenarios []string `json:"scenarios"`
	}
	return h.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		forecast, err := balance.NewForecast(c.runner, question.Scenarios, c.today)
		return func(ctx context.Context, send httpx.SendFunc) (any, error) {
			return nil, forecast.Run(ctx, httpx.Sending[balance.Course](send, "course"))
		}, err
	})
}

// showMoment reads the Map at one tick of a forecast.
func (h *Handlers) showMoment(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		Scenario string `json:"scenario"`
		Tick     int64  `json:"tick"`
	}
	if err := httpx.ReadJSON(w, r, &question); err != nil {
		return err
	}
	return h.withSubject(r, question.subject, httpx.PersonOf(r), func(c compiled, _ outline) error {
		forecast, err := balance.NewForecast(c.runner, []string{question.Scenario}, c.today)
		if err != nil {
			return err
		}
		return httpx.WriteJSON(w, http.StatusOK, forecast.Moment(r.Context(), question.Tick))
	})
}

func (h *Handlers) seekGoal(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		fit.Goal
	}
	return h.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		search, err := fit.NewSeek(c.runner, question.Goal)
		return func(ctx context.Context, send httpx.SendFunc) (any, error) {
			return search.Run(ctx, httpx.Sending[fit.Try](send, "try"))
		}, err
	})
}

// fitTargets may take minutes, so it counts as a sweep does, and lets its person's forecasts go first.
func (h *Handlers) fitTargets(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		fit.Request
	}
	question.priority, question.MostRuns = cores.Unattended, h.MostRuns
	return h.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		if question.Run != "" {
			return nil, failure.New(failure.Invalid, "a fit goes from the start, and not from a live run")
		}
		search, err := fit.New(c.runner, question.Request)
		return func(ctx context.Context, send httpx.SendFunc) (any, error) {
			return search.Run(ctx, httpx.Sending[fit.Answer](send, "progress"))
		}, err
	})
}

func (h *Handlers) studyParameters(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		Scenario string `json:"scenario"`
	}
	return h.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		study, err := balance.NewStudy(c.runner, question.Scenario)
		return func(ctx context.Context, send httpx.SendFunc) (any, error) {
			if err := httpx.SendJSON(send, "study", study); err != nil {
				return nil, err
			}
			return nil, study.Run(ctx, httpx.Sending[balance.Nudge](send, "nudge"))
		}, err
	})
}
