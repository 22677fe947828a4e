package web

import (
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
)

// admitted lists every route under the kinds of visitor that it lets in. A new route must be added here.
var admitted = map[string][]string{
	"anonymous forger revoked elsewhere stranger stranger-token tester viewer member-viewer player editor owner owner-token": {
		"GET /healthz", "GET /static/*", "GET /examples/{example}/thumbnail.svg", "GET /s/{token}",
		"GET /play/{token}", "PUT /play/{token}",
		"GET /signin", "POST /signin", "POST /signout", "GET /join/{token}", "POST /join/{token}",
	},
	"stranger member-viewer owner": {
		"GET /account", "POST /account/password", "POST /account/tokens", "DELETE /account/tokens/{pass}",
		"POST /account/invitations", "DELETE /account/invitations/{pass}",
	},
	"stranger stranger-token member-viewer owner owner-token": {
		"GET /", "GET /metrics", "POST /projects", "POST /proposal", "GET /api/projects", "POST /api/projects", "POST /api/replays",
	},
	"member-viewer owner owner-token": {"POST /p/{project}/fork"},
	"viewer member-viewer player editor owner owner-token": {
		"GET /api/projects/{project}", "GET /p/{project}/", "GET /p/{project}/thumbnail.svg", "GET /p/{project}/table",
		"GET /p/{project}/changes", "GET /p/{project}/events", "POST /p/{project}/preview", "POST /p/{project}/selection",
		"GET /p/{project}/outline", "POST /p/{project}/forecast", "POST /p/{project}/seek", "POST /p/{project}/matters",
		"POST /p/{project}/forecast/moment", "POST /p/{project}/map", "POST /runs/{run}/map",
		"POST /p/{project}/players", "POST /p/{project}/findings", "POST /p/{project}/report",
		"GET /p/{project}/sweeps", "GET /p/{project}/sweeps/{sweep}", "GET /p/{project}/sweeps/{sweep}/csv",
		"GET /api/projects/{project}/runs", "GET /p/{project}/runs", "GET /api/runs/{run}", "GET /api/runs/{run}/events",
		"GET /api/runs/{run}/replay", "GET /runs/{run}", "GET /runs/{run}/probe", "GET /runs/{run}/units/{unit}",
		"POST /runs/{run}/moment", "POST /runs/{run}/watches", "POST /api/projects/{project}/runs", "DELETE /p/{project}/copies",
		"GET /api/projects/{project}/game", "GET /api/projects/{project}/data",
		"POST /p/{project}/restart",
		"GET /p/{project}/rooms", "GET /rooms/{run}", "GET /api/rooms/{run}/events", "POST /api/rooms/{run}/inputs",
	},
	"player editor owner owner-token": {"POST /api/rooms/{run}/seat", "POST /api/rooms/{run}/start"},
	"editor owner owner-token": {
		"GET /api/projects/{project}/playtests", "GET /api/projects/{project}/testers", "POST /api/projects/{project}/testers",
		"DELETE /api/projects/{project}/testers", "DELETE /api/projects/{project}/testers/{tester}",
		"GET /api/projects/{project}/testers/{tester}/save", "POST /api/projects/{project}/testers/{tester}/replay",
		"POST /api/projects/{project}/edits", "POST /p/{project}/edits", "POST /p/{project}/table",
		"GET /p/{project}/history", "POST /p/{project}/history",
		"GET /p/{project}/history/{revision}/diff", "POST /p/{project}/history/{revision}/restore",
		"GET /p/{project}/versions", "GET /p/{project}/versions/{from}/{to}",
		"POST /p/{project}/fit", "POST /p/{project}/sweeps", "POST /p/{project}/sweeps/{sweep}/cancel", "DELETE /p/{project}/sweeps/{sweep}",
		"POST /p/{project}/sweeps/{sweep}/runs/{row}", "POST /p/{project}/rooms",
		"DELETE /api/projects/{project}/runs", "DELETE /api/projects/{project}/runs/{run}",
		"POST /api/runs/{run}/commands", "DELETE /api/runs/{run}",
		"POST /api/runs/{run}/branch", "POST /api/runs/{run}/rerun", "PUT /runs/{run}/breakpoints", "PUT /runs/{run}/following", "POST /runs/{run}/continue",
		"POST /api/rooms/{run}/commands",
	},
	"owner owner-token": {
		"POST /api/projects/{project}/playtests", "POST /api/projects/{project}/playtests/{link}/update",
		"DELETE /p/{project}/history", "POST /p/{project}/rename", "POST /p/{project}/duplicate", "POST /p/{project}/delete",
		"POST /deleted/{project}/recover", "POST /deleted/{project}/purge", "DELETE /api/projects/{project}",
		"GET /p/{project}/links", "POST /p/{project}/links", "DELETE /p/{project}/links/{link}",
		"POST /api/rooms/{run}/invitations", "POST /runs/{run}/share",
	},
}

// A cast is a project with a run, and the headers that each kind of visitor to it sends.
type cast struct {
	visitors map[string][]string
	// paths fills in a route's parameters.
	paths *strings.Replacer
}

func newCast(s *server, owner, stranger *browser) cast {
	t := owner.t
	project, other := balanceProject(owner), stranger.create("POST /api/projects", mine)
	run := owner.create("POST /api/projects/"+project+"/runs", "")
	link := func(to, role string) string {
		token, err := s.store.Links.Create(t.Context(), to, role, "")
		if err != nil {
			t.Fatal(err)
		}
		return token
	}
	holding := func(token string) string { return linkCookiePrefix + project + "=" + token }
	revoked, revokedID := owner.share(project)
	owner.want(200, "", "DELETE /p/"+project+"/links/"+revokedID, "")
	view, playtest := link(project, "view"), link(project, "test")
	visitors := map[string][]string{
		"revoked":   {"Cookie", holding(strings.TrimPrefix(revoked, "/s/"))},
		"elsewhere": {"Cookie", holding(link(other, "edit"))},
		"tester":    {"Cookie", holding(playtest)},
		"viewer":    {"Cookie", holding(view)},
		"player":    {"Cookie", holding(link(project, "play"))},
		"editor":    {"Cookie", holding(link(project, "edit"))},
		"owner":     {"Cookie", owner.cookies()},
	}
	if s.gate.Team() {
		invitation := owner.pass("invitations")
		visitors["anonymous"] = nil
		visitors["forger"] = []string{"Cookie", holding(sharer) + "; " + signInCookie + "=" + invitation}
		visitors["stranger"] = []string{"Cookie", stranger.cookies()}
		visitors["member-viewer"] = []string{"Cookie", stranger.cookies() + "; " + holding(view)}
		visitors["stranger-token"] = []string{"Authorization", "Bearer " + stranger.pass("tokens")}
		visitors["owner-token"] = []string{"Authorization", "Bearer " + owner.pass("tokens")}
		return cast{visitors, strings.NewReplacer("{project}", project, "{run}", run, "/s/{token}", "/s/"+view, "/play/{token}", "/play/"+playtest, "{token}", invitation)}
	}
	return cast{visitors, strings.NewReplacer("{project}", project, "{run}", run, "/play/{token}", "/play/"+playtest, "{token}", view)}
}

// turnedAway sends a route's request with no body, so one that is let in may still be found wanting.
func (c cast) turnedAway(site *browser, route, visitor string) bool {
	site.t.Helper()
	b := &browser{site.t, site.url, &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
	response := b.open(regexp.MustCompile(`\{\w+\}|\*`).ReplaceAllString(c.paths.Replace(route), "0"), "", c.visitors[visitor]...)
	defer response.Body.Close()
	if response.StatusCode < 400 {
		return false
	}
	body, _ := io.ReadAll(response.Body)
	if response.StatusCode >= 500 || regexp.MustCompile(`nothing at this address|does not take|no such project|has been deleted`).Match(body) {
		site.t.Errorf("%s as %s never met its guard: %d %s", route, visitor, response.StatusCode, body)
	}
	// The sign-in form refuses a password, and not the visitor.
	return (response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden) && !strings.Contains(string(body), "<form")
}

func TestEveryRouteAsEveryVisitor(t *testing.T) {
	unvisited := map[string][]string{}
	for kinds, routes := range admitted {
		for _, route := range routes {
			unvisited[route] = strings.Fields(kinds)
		}
	}
	unlimited := cheapTeam("http://loom.test")
	unlimited.attemptsPerName = attemptsPerAddress
	for _, mode := range []team{personal, unlimited} {
		s, owner := startServer(t, mode)
		stranger := owner.another()
		if mode != personal {
			owner.joinFirst(s)
			stranger.join("/join/"+owner.pass("invitations"), "Stranger")
		}
		c := newCast(s, owner, stranger)
		err := chi.Walk(s.routes(), func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
			route := method + " " + pattern
			kinds, known := unvisited[route]
			if !known {
				t.Errorf("%s is not in the table of who is admitted", route)
				return nil
			}
			for visitor := range c.visitors {
				want := slices.Contains(kinds, visitor)
				// In personal mode a link limits a browser in that project alone, and anyone may have projects.
				if mode == personal && (!strings.Contains(pattern, "{") || strings.HasPrefix(pattern, "/deleted/")) {
					want = true
				} else if mode == personal && !slices.Contains([]string{"revoked", "elsewhere", "tester"}, visitor) {
					want = want || slices.Contains(kinds, "member-viewer")
				}
				if got := !c.turnedAway(owner, route, visitor); got != want {
					t.Errorf("%s as %s (team mode: %t): admitted is %t, want %t", route, visitor, mode != personal, got, want)
				}
				if want && (pattern == "/p/{project}/delete" || route == "DELETE /api/projects/{project}") {
					owner.want(200, "", c.paths.Replace("POST /deleted/{project}/recover"), "")
				}
				if want && method == http.MethodDelete && strings.HasPrefix(pattern, "/api/projects/{project}/runs") {
					c = newCast(s, owner, stranger)
				}
			}
			if mode != personal {
				delete(unvisited, route)
			}
			if pattern == "/signout" {
				owner.signIn(200, "Projects", "Owner", goodPassword)
				stranger.signIn(200, "Projects", "Stranger", goodPassword)
				c = newCast(s, owner, stranger)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for route := range unvisited {
		t.Errorf("%s is in the table, but not in the router", route)
	}
}
