// Package httpx holds what the handlers of every feature are made with: errors,
// bodies, event streams, and who may do what.
package httpx

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/internal/failure"
	"tickloom/web/internal/ui"
)

// The codes that only the web gives.
const (
	WrongMethod failure.Code = "wrong_method"
	NotSignedIn failure.Code = "unauthorized"
	TooOften    failure.Code = "too_many_attempts"
	hasProblems failure.Code = "problems"
	serverFault failure.Code = "internal"
)

var statuses = map[failure.Code]int{
	failure.Invalid:     http.StatusBadRequest,
	NotSignedIn:         http.StatusUnauthorized,
	TooOften:            http.StatusTooManyRequests,
	failure.OverLimit:   http.StatusTooManyRequests,
	failure.Forbidden:   http.StatusForbidden,
	failure.NotFound:    http.StatusNotFound,
	WrongMethod:         http.StatusMethodNotAllowed,
	failure.Conflict:    http.StatusConflict,
	failure.TooLarge:    http.StatusRequestEntityTooLarge,
	failure.Refused:     http.StatusUnprocessableEntity,
	hasProblems:         http.StatusUnprocessableEntity,
	serverFault:         http.StatusInternalServerError,
	failure.Unavailable: http.StatusServiceUnavailable,
}

// An ErrorBody is what a client is told of an error.
type ErrorBody struct {
	Code     failure.Code   `json:"code"`
	Message  string         `json:"message"`
	Reason   reason.Code    `json:"reason,omitempty"`
	Args     reason.Args    `json:"args,omitzero"`
	Problems graph.Problems `json:"problems,omitempty"`
}

// Status gives the HTTP status that goes with the error.
func (e ErrorBody) Status() int { return statuses[e.Code] }

// Handle makes a handler of a function that returns its error. The error goes
// out as a fragment to htmx, as a page to a browser, and otherwise as JSON.
func Handle(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		body := Describe(r, err)
		page := strings.Contains(r.Header.Get("Accept"), "text/html") && !strings.HasPrefix(r.URL.Path, "/api/")
		if body.Code == NotSignedIn {
			w.Header().Set("WWW-Authenticate", "Bearer")
			// A page's requests name their page, and a script's do not.
			if errors.Is(err, errSignIn) && r.Referer() == "" {
				body.Message += "; a script sends an API token as “Authorization: Bearer TOKEN”"
			}
		}
		// If the error cannot be written either, no one is left to tell.
		switch status := body.Status(); {
		case r.Header.Get("HX-Request") != "":
			_ = RenderStatus(w, r, status, ui.ErrorNotice(body.Message))
		case page && body.Code == NotSignedIn:
			http.Redirect(w, r, signInAddress(r), http.StatusSeeOther)
		case page:
			_ = RenderStatus(w, r, status, ui.ErrorPage(status, body.Message))
		default:
			_ = WriteJSON(w, status, map[string]ErrorBody{"error": body})
		}
	}
}

// Describe says what may be told of an error. Any that was not meant to be read is logged.
func Describe(r *http.Request, err error) ErrorBody {
	known, isKnown := failure.As(err)
	var problems graph.Problems
	var oversized *http.MaxBytesError
	switch {
	case isKnown:
		return ErrorBody{Code: known.Code, Message: known.Message, Reason: known.Reason, Args: known.Args}
	case errors.As(err, &problems):
		return ErrorBody{Code: hasProblems, Message: problems.Error(), Problems: problems}
	case errors.As(err, &oversized):
		return ErrorBody{Code: failure.TooLarge, Message: "too large: a file or a request may have at most 32 MB"}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return ErrorBody{Code: failure.Invalid, Message: "the request was cut short"}
	case !errors.Is(err, context.Canceled):
		slog.Error("request failed", "method", r.Method, "route", r.Pattern, "error", err)
	}
	return ErrorBody{Code: serverFault, Message: "something went wrong on the server; its log has the cause"}
}

// ownPath matches only what a browser cannot take for another site's address.
var ownPath = regexp.MustCompile(`^(/[\w-]+)+(\?[\w=&%.-]*)?$`)

// NextPage is the page that a form asks to be shown after it, if that is one of this server's.
func NextPage(r *http.Request) string { return cmp.Or(ownPath.FindString(r.FormValue("next")), "/") }

// signInAddress leads back to the page that was asked for, or that held the form.
func signInAddress(r *http.Request) string {
	back := r.URL
	if r.Method != http.MethodGet {
		back, _ = url.Parse(r.Referer())
	}
	if back == nil || !ownPath.MatchString(back.RequestURI()) {
		return "/signin"
	}
	return "/signin?next=" + url.QueryEscape(back.RequestURI())
}
