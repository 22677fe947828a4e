package balance

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"tickloom/internal/balance"
	"tickloom/internal/balance/findings"
	"tickloom/internal/balance/headless"
	"tickloom/internal/report"
	"tickloom/web/internal/httpx"
)

func (h *Handlers) runPlayers(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		balance.PlayersRequest
	}
	question.Seeds = balance.DefaultSeeds
	return h.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		players, err := balance.NewPlayers(c.runner, question.PlayersRequest)
		return func(ctx context.Context, send httpx.SendFunc) (any, error) {
			return nil, players.Run(ctx, httpx.Sending[balance.Cohort](send, "cohort"))
		}, err
	})
}

func (h *Handlers) findFlaws(w http.ResponseWriter, r *http.Request) error {
	var question subject
	return h.streamComputation(w, r, &question, &question, func(c compiled) (computation, error) {
		return func(ctx context.Context, _ httpx.SendFunc) (any, error) {
			return findings.Find(ctx, c.runner, headless.ScenarioNames(c.runner.Project))
		}, nil
	})
}

// makeReport ends with the file's text, for the page to save.
func (h *Handlers) makeReport(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		Seeds int `json:"seeds"`
		// Since, unless nil, is the revision to compare with.
		Since     *int64 `json:"since"`
		SinceName string `json:"sinceName"`
	}
	question.Seeds = balance.DefaultSeeds
	return h.streamComputation(w, r, &question, &question.subject, func(c compiled) (_ computation, err error) {
		options := report.Options{Seeds: question.Seeds}
		if since := question.Since; since != nil {
			if options.Since, err = h.past(r, *since); err != nil {
				return nil, err
			}
			options.SinceName = cmp.Or(question.SinceName, fmt.Sprint("revision ", *since))
		}
		plan, err := report.NewPlan(c.runner, options)
		return func(ctx context.Context, send httpx.SendFunc) (any, error) {
			plan.Progress = httpx.Sending[string](send, "doing")
			made, err := plan.Run(ctx)
			return map[string]string{"html": string(made.HTML)}, err
		}, err
	})
}
