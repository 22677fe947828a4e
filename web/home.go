package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/store"
)

// homeData is what the home page is rendered from. The search has filtered its lists.
type homeData struct {
	// account is the name of who is signed in, in team mode.
	account, search   string
	projects, deleted []store.Summary
	// used is the bytes of all the projects, and most the limit on them.
	used, most int64
	// justDeleted is the project that the last request deleted, if it did.
	justDeleted *store.Summary
}

func (s *server) showHome(w http.ResponseWriter, r *http.Request) error {
	page := homeData{account: grantOf(r).account.Name, search: strings.TrimSpace(r.URL.Query().Get("q")), most: s.limits.DiskBytes}
	for deleted, list := range map[bool]*[]store.Summary{false: &page.projects, true: &page.deleted} {
		all, err := s.store.Projects.List(r.Context(), grantOf(r).account.ID, deleted)
		if err != nil {
			return err
		}
		for _, p := range all {
			page.used += p.Bytes
			if p.Name = cmp.Or(p.Name, untitled); strings.Contains(formula.Fold(p.Name), formula.Fold(page.search)) {
				*list = append(*list, p)
			}
		}
	}
	if i := slices.IndexFunc(page.deleted, func(p store.Summary) bool { return p.ID == r.URL.Query().Get("deleted") }); i >= 0 {
		page.justDeleted = &page.deleted[i]
	}
	if r.Header.Get("HX-Request") != "" {
		return render(w, r, projectLists(page))
	}
	if s.team == nil {
		// That makes the browser the owner again of the projects that it has visited by link.
		s.forgetLinks(w, r)
	}
	return render(w, r, homePage(page))
}

func findExample(id string) (*graph.Project, error) {
	for _, example := range append(examples.All(), examples.Starter) {
		if example.ID == id {
			return example.Project()
		}
	}
	return nil, failure.New(failure.NotFound, "there is no example %.40q", id)
}

// startProject makes a project from an example, or else from the starter, and opens it.
func (s *server) startProject(w http.ResponseWriter, r *http.Request) error {
	p, err := findExample(cmp.Or(r.PostFormValue("example"), examples.Starter.ID))
	if err != nil {
		return err
	}
	id, err := s.store.Projects.Create(r.Context(), grantOf(r).account.ID, p, "Created")
	return redirect(w, r, "/p/"+id, err)
}

func (s *server) forkProject(w http.ResponseWriter, r *http.Request) error {
	id, err := s.copyProject(r, "fork", "Forked")
	return redirect(w, r, "/p/"+id, err)
}

func (s *server) duplicateProject(w http.ResponseWriter, r *http.Request) error {
	_, err := s.copyProject(r, "copy", "Duplicated")
	return redirect(w, r, "/", err)
}

func (s *server) copyProject(r *http.Request, suffix, note string) (id string, err error) {
	original, _, err := s.store.Projects.Latest(r.Context(), projectID(r))
	if err != nil {
		return "", err
	}
	p := *original
	p.Name = fmt.Sprintf("%s (%s)", cmp.Or(p.Name, untitled), suffix)
	return s.store.Projects.Create(r.Context(), grantOf(r).account.ID, &p, note)
}

func (s *server) renameProject(w http.ResponseWriter, r *http.Request) error {
	name, err := json.Marshal(strings.TrimSpace(r.PostFormValue("name")))
	if err == nil {
		_, err = s.edit(r.Context(), projectID(r), "", graph.Edit{Op: "setName", Value: name})
	}
	return redirect(w, r, "/", err)
}

func (s *server) deleteProject(w http.ResponseWriter, r *http.Request) error {
	return redirect(w, r, "/?deleted="+projectID(r), s.discard(r))
}

func (s *server) recoverProject(w http.ResponseWriter, r *http.Request) error {
	return redirect(w, r, "/", s.store.Projects.Recover(r.Context(), projectID(r)))
}

func (s *server) purgeProject(w http.ResponseWriter, r *http.Request) error {
	return redirect(w, r, "/", s.purge(r))
}

// redirect answers a form with the page to show next, unless what the form asked for failed.
func redirect(w http.ResponseWriter, r *http.Request, path string, err error) error {
	if err == nil {
		http.Redirect(w, r, path, http.StatusSeeOther)
	}
	return err
}

// ago says roughly how long ago something was, which needs no time zone.
func ago(then time.Time) string {
	since := time.Since(then)
	switch {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", since/time.Minute)
	case since < 48*time.Hour:
		return fmt.Sprintf("%d h ago", since/time.Hour)
	case since < 30*24*time.Hour:
		return fmt.Sprintf("%d days ago", since/(24*time.Hour))
	}
	return then.Format("2 Jan 2006")
}
