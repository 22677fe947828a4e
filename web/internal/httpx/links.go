package httpx

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"tickloom/internal/account"
	"tickloom/internal/failure"
	"tickloom/store"
)

const (
	// A browser holds the tokens of the links that it has followed, the oldest first, in a cookie named for the project.
	linkCookiePrefix = "link_"
	tokenSeparator   = "."
	maxLinksHeld     = 8
	// sharer stands in that cookie in the browser that made a link in personal mode, so that trying the link does not demote it.
	sharer = "owner"
	// visitorCookie tells apart the browsers that have followed one link.
	visitorCookie = "tickloom_visitor"
	linkKept      = 30 * 24 * time.Hour
)

// heldTokens gives those of the links to a project that a browser has followed.
func heldTokens(r *http.Request, project string) []string {
	held := cookie(r, linkCookiePrefix+project)
	if held == "" || held == sharer {
		return nil
	}
	return strings.SplitN(held, tokenSeparator, maxLinksHeld)
}

// bestLink finds, among a browser's tokens, the link that grants most. Of equals
// it takes the oldest, so that following one more changes nothing.
func (g *Gate) bestLink(r *http.Request, project string, tokens []string) (best store.Link, err error) {
	refusal := errPrivate
	for _, token := range tokens {
		switch link, err := g.store.Links.ByToken(r.Context(), token); {
		case failure.Is(err, failure.Forbidden):
			refusal = err
		case err != nil:
			return store.Link{}, err
		case link.Project == project && linkRoles[link.Role] > linkRoles[best.Role]:
			best = link
		}
	}
	if best.ID == "" {
		return best, refusal
	}
	return best, nil
}

// FollowLink adds a link's token to those that the browser holds, and gives the link's project.
func (g *Gate) FollowLink(w http.ResponseWriter, r *http.Request, token string) (project string, err error) {
	link, err := g.store.Links.ByToken(r.Context(), token)
	if err != nil || !g.Team() && cookie(r, linkCookiePrefix+link.Project) == sharer {
		return link.Project, err
	}
	tokens := heldTokens(r, link.Project)
	if !slices.Contains(tokens, token) {
		if len(tokens) == maxLinksHeld {
			tokens = g.withoutSpare(r, tokens)
		}
		tokens = append(tokens, token)
	}
	g.setCookie(w, linkCookiePrefix+link.Project, strings.Join(tokens, tokenSeparator), linkKept)
	g.setCookie(w, visitorCookie, cmp.Or(cookie(r, visitorCookie), rand.Text()), linkKept)
	return link.Project, nil
}

// withoutSpare drops the oldest token that is revoked, or that grants only what an older one does.
func (g *Gate) withoutSpare(r *http.Request, tokens []string) []string {
	granted := map[string]bool{"": true}
	// There are more tokens than roles, so one is spare.
	spare := slices.IndexFunc(tokens, func(token string) bool {
		link, _ := g.store.Links.ByToken(r.Context(), token)
		known := granted[link.Role]
		granted[link.Role] = true
		return known
	})
	return slices.Delete(tokens, spare, spare+1)
}

// ForgetLinks drops the links that a browser has followed here, and leaves those of any other server on the host.
func (g *Gate) ForgetLinks(w http.ResponseWriter, r *http.Request) {
	for _, held := range r.Cookies() {
		project, isLink := strings.CutPrefix(held.Name, linkCookiePrefix)
		if !isLink {
			continue
		}
		if _, err := g.bestLink(r, project, heldTokens(r, project)); !failure.Is(err, failure.Forbidden) {
			g.setCookie(w, held.Name, "", 0)
		}
	}
}

// MakeLink makes a share link, and gives its token.
func (g *Gate) MakeLink(w http.ResponseWriter, r *http.Request, project string, granted Role, label string) (token string, err error) {
	if !g.Team() {
		g.setCookie(w, linkCookiePrefix+project, sharer, linkKept)
	}
	if token, err = g.store.Links.Create(r.Context(), project, granted.String(), label); err == nil {
		Audit(r, "link made", "project", project, "role", granted.String(), "label", label)
	}
	return token, err
}

// LinkLabel tidies and checks what says who has a link. It may be empty.
func LinkLabel(text string) (string, error) {
	if label := account.Tidy(text); label != "" {
		return label, account.CheckLabel(label)
	}
	return "", nil
}

// LinkAddress is where a link's token is followed.
func (g *Gate) LinkAddress(r *http.Request, granted Role, token string) string {
	if granted == RoleTest {
		return g.Origin(r) + "/play/" + token
	}
	return g.Origin(r) + "/s/" + token
}

// OfferLink answers with the path of a link that leads on by a query. A body may give back the
// last answer, whose link serves again unless it has been revoked, so that links do not pile up.
func (g *Gate) OfferLink(w http.ResponseWriter, r *http.Request, project string, granted Role, label string, leadsTo url.Values) error {
	var offer struct {
		Path string `json:"path"`
	}
	if r.ContentLength != 0 {
		if err := ReadJSON(w, r, &offer); err != nil {
			return err
		}
	}
	last, _, _ := strings.Cut(offer.Path, "?")
	token, status := path.Base(last), http.StatusOK
	if link, err := g.store.Links.ByToken(r.Context(), token); err != nil || link.Project != project || link.Role != granted.String() {
		if token, err = g.MakeLink(w, r, project, granted, label); err != nil {
			return err
		}
		status = http.StatusCreated
	}
	offer.Path = "/s/" + token + "?" + leadsTo.Encode()
	return WriteJSON(w, status, offer)
}
