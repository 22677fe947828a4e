package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"tickloom/graph"
	"tickloom/internal/failure"
)

// The codes that only this package gives.
const (
	wrongMethod failure.Code = "wrong_method"
	notSignedIn failure.Code = "unauthorized"
	tooOften    failure.Code = "too_many_attempts"
	hasProblems failure.Code = "problems"
	serverFault failure.Code = "internal"
)

var statuses = map[failure.Code]int{
	failure.Invalid:     http.StatusBadRequest,
	notSignedIn:         http.StatusUnauthorized,
	tooOften:            http.StatusTooManyRequests,
	failure.OverLimit:   http.StatusTooManyRequests,
	failure.Forbidden:   http.StatusForbidden,
	failure.NotFound:    http.StatusNotFound,
	wrongMethod:         http.StatusMethodNotAllowed,
	failure.Conflict:    http.StatusConflict,
	failure.TooLarge:    http.StatusRequestEntityTooLarge,
	failure.Refused:     http.StatusUnprocessableEntity,
	hasProblems:         http.StatusUnprocessableEntity,
	serverFault:         http.StatusInternalServerError,
	failure.Unavailable: http.StatusServiceUnavailable,
}

type errorBody struct {
	Code     failure.Code   `json:"code"`
	Message  string         `json:"message"`
	Problems graph.Problems `json:"problems,omitempty"`
}

// handle makes a handler of a function that returns its error. The error goes
// out as a fragment to htmx, as a page to a browser, and otherwise as JSON.
func handle(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		body := describe(r, err)
		page := strings.Contains(r.Header.Get("Accept"), "text/html") && !strings.HasPrefix(r.URL.Path, "/api/")
		if body.Code == notSignedIn {
			w.Header().Set("WWW-Authenticate", "Bearer")
			// A page's requests name their page, and a script's do not.
			if errors.Is(err, errSignIn) && r.Referer() == "" {
				body.Message += "; a script sends an API token as “Authorization: Bearer TOKEN”"
			}
		}
		// If the error cannot be written either, no one is left to tell.
		switch status := statuses[body.Code]; {
		case r.Header.Get("HX-Request") != "":
			_ = renderStatus(w, r, status, errorNotice(body.Message))
		case page && body.Code == notSignedIn:
			http.Redirect(w, r, signInAddress(r), http.StatusSeeOther)
		case page:
			_ = renderStatus(w, r, status, errorPage(status, body.Message))
		default:
			_ = writeJSON(w, status, map[string]errorBody{"error": body})
		}
	}
}

// describe says what may be told of an error. Any that was not meant to be read is logged.
func describe(r *http.Request, err error) errorBody {
	known, isKnown := failure.As(err)
	var problems graph.Problems
	var oversized *http.MaxBytesError
	switch {
	case isKnown:
		return errorBody{Code: known.Code, Message: known.Message}
	case errors.As(err, &problems):
		return errorBody{hasProblems, problems.Error(), problems}
	case errors.As(err, &oversized):
		return errorBody{Code: failure.TooLarge, Message: "too large: a file or a request may have at most 32 MB"}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errorBody{Code: failure.Invalid, Message: "the request was cut short"}
	case !errors.Is(err, context.Canceled):
		slog.Error("request failed", "method", r.Method, "route", r.Pattern, "error", err)
	}
	return errorBody{Code: serverFault, Message: "something went wrong on the server; its log has the cause"}
}
