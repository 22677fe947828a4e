package project

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"tickloom/graph/sheet"
	"tickloom/graph/sheet/workbook"
	"tickloom/internal/failure"
	"tickloom/internal/intake"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/ui"
)

// findTable gives the table that the address names.
func (h *Handlers) findTable(r *http.Request) (intake.Table, error) {
	p, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return intake.Table{}, err
	}
	for _, table := range intake.Tables(p) {
		if table.Graph.ID == r.URL.Query().Get("graph") && table.Node.ID == r.URL.Query().Get("node") {
			return table, nil
		}
	}
	return intake.Table{}, failure.New(failure.NotFound, "the project has no such table")
}

// answerFile reads the file in a request's body and the choices in its address, and answers with what read makes of them.
func (h *Handlers) answerFile(w http.ResponseWriter, r *http.Request, choices any, read func(content []byte) (any, error)) error {
	if err := json.Unmarshal([]byte(cmp.Or(r.URL.Query().Get("choices"), "{}")), choices); err != nil {
		return failure.New(failure.Invalid, "the choices cannot be read: %v", err)
	}
	content, err := httpx.ReadBody(w, r)
	if err != nil {
		return err
	}
	var answer any
	if err := httpx.Compute(h.Cores, r, func(context.Context, func()) (err error) {
		answer, err = read(content)
		return err
	}); err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, answer)
}

// readTable says what a file or pasted cells would make of a table, and changes nothing: the page makes the edit.
// With ?own, it reads the table's own cells, so that their columns can be matched again.
func (h *Handlers) readTable(w http.ResponseWriter, r *http.Request) error {
	table, err := h.findTable(r)
	if err != nil {
		return err
	}
	var choices struct {
		intake.Choices
		Sheet *int `json:"sheet"`
	}
	return h.answerFile(w, r, &choices, func(content []byte) (any, error) {
		if r.URL.Query().Has("own") {
			content = sheet.Write(table.Node.Table)
		}
		file, err := intake.Open(r.URL.Query().Get("name"), content, choices.Answers)
		if err != nil {
			return nil, err
		}
		answer := struct {
			Questions []sheet.Question `json:"questions"`
			Sheets    []string         `json:"sheets"`
			Sheet     int              `json:"sheet"`
			Reading   *intake.Reading  `json:"reading"`
			// Error is about one sheet among several.
			Error string `json:"error"`
		}{Questions: file.Questions, Sheets: []string{}, Sheet: table.Likeliest(file)}
		for i, s := range file.Sheets {
			if answer.Sheets = append(answer.Sheets, s.Name); choices.Sheet != nil && *choices.Sheet == i {
				answer.Sheet = i
			}
		}
		if len(file.Sheets) > 0 {
			if answer.Reading, err = table.Read(file.Sheets[answer.Sheet], choices.Choices); err != nil && len(file.Sheets) > 1 {
				answer.Error, err = err.Error(), nil
			}
		}
		return answer, err
	})
}

// proposeProject says what project a file would make, and stores nothing: the page imports it.
func (h *Handlers) proposeProject(w http.ResponseWriter, r *http.Request) error {
	var choices struct {
		sheet.Answers
		Sheets map[int]intake.SheetChoices `json:"sheets"`
	}
	return h.answerFile(w, r, &choices, func(content []byte) (any, error) {
		file, err := intake.Open(cmp.Or(r.URL.Query().Get("name"), ui.Untitled), content, choices.Answers)
		if err != nil {
			return nil, err
		}
		answer := struct {
			Questions []sheet.Question `json:"questions"`
			Proposal  *intake.Proposal `json:"proposal"`
		}{Questions: file.Questions}
		if len(file.Sheets) > 0 {
			answer.Proposal = intake.Propose(file, choices.Sheets)
		}
		return answer, nil
	})
}

// exportTable gives one table as CSV or, with ?all, every table of its project as a workbook.
func (h *Handlers) exportTable(w http.ResponseWriter, r *http.Request) error {
	table, err := h.findTable(r)
	if err != nil {
		return err
	}
	if !r.URL.Query().Has("all") {
		httpx.OfferDownload(w, cmp.Or(table.Name(), "Table"), ".csv")
		httpx.WriteBody(w, http.StatusOK, "text/csv; charset=utf-8", sheet.Write(table.Node.Table))
		return nil
	}
	var file []byte
	if err := httpx.Compute(h.Cores, r, func(context.Context, func()) (err error) {
		file, err = intake.Workbook(intake.Tables(table.Project))
		return err
	}); err != nil {
		return err
	}
	httpx.OfferDownload(w, cmp.Or(table.Project.Name, ui.Untitled), ".xlsx")
	httpx.WriteBody(w, http.StatusOK, workbook.ContentType, file)
	return nil
}
