package httpx

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"tickloom/graph"
	"tickloom/internal/failure"
)

// ReadBody reads a request's body, of at most a project file's size.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > graph.MaxFileSize {
		return nil, &http.MaxBytesError{Limit: graph.MaxFileSize}
	}
	return io.ReadAll(http.MaxBytesReader(w, r.Body, graph.MaxFileSize))
}

// ReadJSON reads a request's body into value, and refuses keys that value does not have.
func ReadJSON(w http.ResponseWriter, r *http.Request, value any) error {
	body, err := ReadBody(w, r)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(value)
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.Is(err, io.EOF):
		return failure.New(failure.Invalid, "the request needs a JSON body")
	case errors.As(err, &mistyped) && mistyped.Field == "":
		return failure.New(failure.Invalid, "the request's body must be a JSON object, not a JSON %s", mistyped.Value)
	case errors.As(err, &mistyped):
		return failure.New(failure.Invalid, "%q in the request's body cannot be a JSON %s", mistyped.Field, mistyped.Value)
	case err != nil:
		return failure.New(failure.Invalid, "the request's body cannot be read: %v", err)
	case len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return failure.New(failure.Invalid, "the request's body has more text after its JSON value")
	}
	return nil
}

// WriteJSON answers with a value as JSON.
func WriteJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	WriteBody(w, status, "application/json", append(body, '\n'))
	return nil
}

// Render answers with a page or a fragment.
func Render(w http.ResponseWriter, r *http.Request, view templ.Component) error {
	return RenderStatus(w, r, http.StatusOK, view)
}

// RenderStatus is [Render] with another status. It sends nothing if the view fails.
func RenderStatus(w http.ResponseWriter, r *http.Request, status int, view templ.Component) error {
	var page bytes.Buffer
	if err := view.Render(r.Context(), &page); err != nil {
		return err
	}
	WriteBody(w, status, "text/html; charset=utf-8", page.Bytes())
	return nil
}

// WriteBody answers with bytes of a type.
func WriteBody(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only when the client has gone.
}

// OfferDownload has the browser save the answer as a file, under a name that a person chose.
func OfferDownload(w http.ResponseWriter, name, extension string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fmt.Sprintf("%.80s%s", name, extension)}))
}

// NoContent answers with no body, unless what was asked for failed.
func NoContent(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// Redirect answers a form with the page to show next, unless what the form asked for failed.
func Redirect(w http.ResponseWriter, r *http.Request, path string, err error) error {
	if err == nil {
		http.Redirect(w, r, path, http.StatusSeeOther)
	}
	return err
}

// ParseRevision reads a revision's number from an address.
func ParseRevision(text string) (int64, error) {
	revision, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, failure.New(failure.Invalid, "%.40q is not a revision's number", text)
	}
	return revision, nil
}
