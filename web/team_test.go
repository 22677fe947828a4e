package web

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/account"
)

const goodPassword = "café au lait"

func cheapTeam(origin string) team { return team{origin, 8, attemptsPerName} }

// openTeam starts a server in team mode, and gives the browser of its first account, named Owner.
func openTeam(t *testing.T) *browser {
	s, owner := startServer(t, cheapTeam("http://loom.test"))
	owner.joinFirst(s)
	return owner
}

func firstLink(t *testing.T, s *server) string {
	link, err := s.admit(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimPrefix(link, s.team.origin)
}

func credentials(name, password string) string {
	return url.Values{"name": {name}, "password": {password}}.Encode()
}

func (b *browser) joinFirst(s *server) { b.join(firstLink(b.t, s), "Owner") }

func (b *browser) join(path, name string) {
	b.t.Helper()
	b.want(200, "Sign out", "POST "+path, credentials(name, goodPassword))
}

func (b *browser) signIn(status int, text, name, password string, headers ...string) {
	b.t.Helper()
	b.want(status, text, "POST /signin", credentials(name, password), headers...)
}

// pass makes one of the account's "tokens" or "invitations", and gives its token.
func (b *browser) pass(list string) string {
	b.t.Helper()
	return regexp.MustCompile(`(\w{26})"`).FindStringSubmatch(b.want(200, "Copy", "POST /account/"+list, "label=Test"))[1]
}

// latestPass gives the path that revokes the first of a list.
func (b *browser) latestPass(list string) string {
	return regexp.MustCompile(`/account/` + list + `/\w+`).FindString(b.want(200, "Revoke", "GET /account", ""))
}

func (b *browser) cookies() string {
	site, _ := url.Parse(b.url)
	for _, held := range b.client.Jar.Cookies(site) {
		if held.Name == signInCookie {
			return held.String()
		}
	}
	return ""
}

func TestTheFirstAccountTakesOverThePersonalProjects(t *testing.T) {
	s, first := startServer(t, cheapTeam("http://loom.test"))
	id, err := s.store.Projects.Create(t.Context(), "", &graph.Project{Name: "From before"}, "")
	if err != nil {
		t.Fatal(err)
	}
	first.want(401, "not signed in", "GET /api/projects/"+id, "")
	first.want(401, "not signed in", "GET /api/projects/"+id, "", "Cookie", linkCookiePrefix+id+"="+sharer)
	earlier, link := firstLink(t, s), firstLink(t, s)
	first.want(403, "ask for a new one", "GET "+earlier, "")
	first.want(200, "first account", "GET "+link, "")
	first.want(400, "this one has 5", "POST "+link, credentials("Owner", "short"))
	for _, name := range []string{" ", "Ow\u200bner", "\xff", strings.Repeat("x", account.MaxLabel+1)} {
		first.want(400, "a name needs", "POST "+link, credentials(name, goodPassword))
	}
	first.join(link, " <b>Owner ")
	if home := first.want(200, "From before", "GET /", ""); !strings.Contains(home, ">&lt;b&gt;Owner<") {
		t.Error("the home page does not show the name as text")
	}

	second := first.another()
	second.want(403, "used", "POST "+link, credentials("Second", goodPassword))
	if again := firstLink(t, s); again != "" {
		t.Errorf("a team with an account is offered %s", again)
	}
	invitation := "/join/" + first.pass("invitations")
	second.want(409, "already has the name", "POST "+invitation, credentials("<B>OWNER", goodPassword))
	second.join(invitation, "Second")
	second.want(200, "[]", "GET /api/projects", "")
	first.another().want(403, "used", "GET "+invitation, "")

	invitation = "/join/" + second.pass("invitations")
	first.want(200, "", "DELETE "+second.latestPass("invitations"), "")
	first.another().want(200, "Second has invited you", "GET "+invitation, "")
	second.want(200, "", "DELETE "+second.latestPass("invitations"), "")
	first.another().want(403, "revoked", "GET "+invitation, "")
}

func TestWhateverMakesAProjectMakesItThatAccounts(t *testing.T) {
	owner := openTeam(t)
	project, run := playHoard(owner)
	link, _ := owner.share(project)
	second := owner.another()
	second.join("/join/"+owner.pass("invitations"), "Second")
	second.want(200, `"role":"view"`, "GET "+link, "")
	second.want(200, `"role":"owner"`, "POST /p/"+project+"/fork", "")
	second.want(200, `"role":"owner"`, "POST /projects", "")
	second.create("POST /api/replays", second.want(200, "", "GET /api/runs/"+run+"/replay", ""))
	second.want(200, "", "POST /p/"+second.create("POST /api/projects", mine)+"/duplicate", "")
	for b, want := range map[*browser]int{owner: 1, second: 5} {
		if list := b.want(200, "", "GET /api/projects", ""); strings.Count(list, `"id"`) != want {
			t.Errorf("got %s, want %d projects", list, want)
		}
	}
}

func TestSigningInLeadsBackToThePage(t *testing.T) {
	owner := openTeam(t)
	id := owner.create("POST /api/projects", mine)
	b := owner.another()
	b.want(200, `name="next" value="/p/`+id+`"`, "GET /p/"+id, "", "Accept", "text/html")
	b.signIn(401, "the name or the password is wrong", "Owner", "not the password")
	b.signIn(401, "the name or the password is wrong", "No one", goodPassword)
	b.want(200, `"role":"owner"`, "POST /signin", credentials(" OWNER ", "cafe\u0301 au lait")+"&next=/p/"+id)
	for _, next := range []string{"//loom.test", `/\loom.test`, "http://loom.test/", "/\t/loom.test", "/./\\loom.test"} {
		b.want(200, `name="next" value="/"`, "GET /signin?next="+url.QueryEscape(next), "")
	}
	b.want(403, "another site", "POST /signout", "", "Origin", "http://other.test")
	b.want(200, "Sign in", "POST /signout", "", "Origin", "http://loom.test")
	b.want(401, "unauthorized", "GET /api/projects", "")
}

func TestCookiesAreSecureUnderHTTPS(t *testing.T) {
	s, b := startServer(t, cheapTeam("https://loom.test"))
	link := firstLink(t, s)
	b.want(403, "open it at https://loom.test", "POST "+link, credentials("Owner", goodPassword), "Host", "loom.test:8080", "Origin", "http://loom.test:8080")
	response := b.open("POST "+link, credentials("Owner", goodPassword))
	defer response.Body.Close()
	if set := response.Request.Response.Header.Get("Set-Cookie"); !strings.HasSuffix(set, "HttpOnly; Secure; SameSite=Lax") {
		t.Errorf("got %s", set)
	}
}

func TestSignInIsRateLimited(t *testing.T) {
	b := openTeam(t).another()
	for i := range attemptsPerName {
		b.signIn(401, "wrong", "Owner", "guess", "X-Forwarded-For", fmt.Sprint("192.0.2.", i))
	}
	b.signIn(429, "try again in 5 minutes", "owner", goodPassword)
	for i := range attemptsPerAddress {
		b.signIn(401, "wrong", fmt.Sprint("Name ", i), "guess", "X-Forwarded-For", fmt.Sprint(i, ", 192.0.2.200"))
	}
	b.signIn(429, "too many", "Another", "guess", "X-Forwarded-For", "192.0.2.200")
	b.signIn(401, "wrong", "Another", "guess", "X-Forwarded-For", "192.0.2.201")
}

func TestEndingAPassClosesItsStreams(t *testing.T) {
	owner := openTeam(t)
	events := "/p/" + owner.create("POST /api/projects", mine) + "/events?since=0&tab=t"
	watch := func(b *browser, headers ...string) func(event, text string) string {
		next := b.listen(events, headers...)
		next("peers", `"name":"Owner"`)
		return next
	}
	laptop, script, bearer := owner.another(), owner.another(), "Bearer "+owner.pass("tokens")
	laptop.signIn(200, "Projects", "Owner", goodPassword)
	onLaptop, inScript, here := watch(laptop), watch(script, "Authorization", bearer), watch(owner)

	owner.want(400, "current password is wrong", "POST /account/password", "current=guess&password=another+password")
	owner.want(200, "changed", "POST /account/password", "password=another+password&current="+url.QueryEscape(goodPassword))
	onLaptop("closed", "not signed in")
	onLaptop("", "")
	laptop.signIn(401, "wrong", "Owner", goodPassword)
	laptop.signIn(200, "Projects", "Owner", "another password")

	script.want(200, "Mine", "GET /api/projects", "", "Authorization", bearer)
	owner.want(200, "", "DELETE "+owner.latestPass("tokens"), "")
	inScript("closed", "revoked")
	script.want(401, "revoked", "GET /api/projects", "", "Authorization", bearer)

	stale := owner.cookies()
	owner.want(200, "Sign in", "POST /signout", "")
	here("closed", "not signed in")
	script.want(401, "not signed in", "GET /api/projects", "", "Cookie", stale)
}

func TestAnEditLinkEditsUntilItIsRevoked(t *testing.T) {
	owner := openTeam(t)
	id := owner.create("POST /api/projects", mine)
	owner.want(400, "view, play, edit or test", "POST /p/"+id+"/links?role=owner", "")
	made := regexp.MustCompile(`http://loom.test(/s/\w+).*?(/p/\w+/links/\w+)`).FindStringSubmatch(owner.want(200, "Edit link", "POST /p/"+id+"/links?role=edit", ""))
	view, _ := owner.share(id)
	owner.want(200, `"role":"owner"`, "GET "+view, "")

	guest := owner.another()
	guest.want(200, `"role":"edit"`, "GET "+made[1], "")
	guest.want(200, `"role":"edit"`, "GET "+view, "")
	next := guest.listen("/p/" + id + "/events?since=0&tab=g")
	guest.want(200, `"revision":1`, "POST /api/projects/"+id+"/edits", batchOf(`{"op": "setName", "value": "Ours"}`))
	next("changes", "Ours")
	owner.want(200, "", "DELETE "+made[2], "")
	next("", "")
	guest.want(200, `"role":"view"`, "GET /p/"+id, "")
}

func TestPublicURLs(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://Loom.Example.com:443/": "https://loom.example.com", "http://[::1]:8080": "http://[::1]:8080", "http://nas:443": "http://nas:443",
		"loom.example.com": "", "ftp://nas": "", "https://": "", "https://nas/loom": "", "https://me@nas": "", "https://nas?x": "", "http://nas:99999": "",
	} {
		var u PublicURL
		if err := u.UnmarshalText([]byte(text)); u.String() != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q (%v), want %q", text, u, err, want)
		}
	}
}
