package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/a-h/templ"

	"tickloom/graph"
	"tickloom/internal/failure"
)

// readBody reads a request's body, of at most a project file's size.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > graph.MaxFileSize {
		return nil, &http.MaxBytesError{Limit: graph.MaxFileSize}
	}
	return io.ReadAll(http.MaxBytesReader(w, r.Body, graph.MaxFileSize))
}

// readJSON reads a request's body into value, and refuses keys that value does not have.
func readJSON(w http.ResponseWriter, r *http.Request, value any) error {
	body, err := readBody(w, r)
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

func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	writeBody(w, status, "application/json", append(body, '\n'))
	return nil
}

func render(w http.ResponseWriter, r *http.Request, view templ.Component) error {
	return renderStatus(w, r, http.StatusOK, view)
}

func renderStatus(w http.ResponseWriter, r *http.Request, status int, view templ.Component) error {
	var page bytes.Buffer
	if err := view.Render(r.Context(), &page); err != nil {
		return err
	}
	writeBody(w, status, "text/html; charset=utf-8", page.Bytes())
	return nil
}

func writeBody(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only when the client has gone.
}

// offerDownload has the browser save the answer as a file, under a name that a person chose.
func offerDownload(w http.ResponseWriter, name, extension string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fmt.Sprintf("%.80s%s", name, extension)}))
}
