package web

import (
	"regexp"
	"testing"
)

// latestLink gives the route that revokes a project's latest link.
func (b *browser) latestLink(project string) string {
	return "DELETE " + regexp.MustCompile(`/p/\w+/links/\w+`).FindString(b.want(200, "Revoke", "GET /p/"+project+"/links", ""))
}

func (b *browser) invite(room string) (path string) {
	return decodeAs[struct{ Path string }](b.t, b.want(201, "/s/", "POST /api/rooms/"+room+"/invitations", "")).Path
}

func TestAGuestHasTheBestOfTheLinksThatStillWork(t *testing.T) {
	host, project, room := openSkirmish(t)
	api, guest := "/api/rooms/"+room, host.another()
	view, viewID := host.share(project)
	guest.want(200, `"role":"view"`, "GET "+view, "")
	guest.want(200, `"mayPlay":true`, "GET "+host.invite(room), "")
	revocations := []string{host.latestLink(project)}
	guest.listen(api+"/events"+guestKey)("snapshot", "")
	guest.want(204, "", "POST "+api+"/seat"+guestKey, `{"seat": 2}`)

	// These are more than a browser keeps.
	for range 10 {
		guest.want(200, `"mayPlay":true`, "GET "+host.invite(room), "")
		revocations = append(revocations, host.latestLink(project))
	}
	for _, revoke := range revocations {
		guest.want(200, `"seat":2`, "POST "+api+"/inputs"+guestKey, "{}")
		host.want(200, "", revoke, "")
	}
	guest.want(200, `"mayPlay":false`, "GET /rooms/"+room, "")
	guest.want(409, "not in this room", "POST "+api+"/inputs"+guestKey, "{}")
	host.want(200, "", "DELETE /p/"+project+"/links/"+viewID, "")
	guest.want(403, "revoked", "GET /rooms/"+room, "")
}

func TestAnOfferedLinkServesAgainUntilItIsRevoked(t *testing.T) {
	host, project, room := openSkirmish(t)
	for _, route := range []string{"POST /api/rooms/" + room + "/invitations", "POST /runs/" + room + "/share"} {
		first := host.want(201, "/s/", route, "")
		host.want(200, first, route, first)
		host.want(200, "", host.latestLink(project), "")
		second := decodeAs[struct{ Path string }](t, host.want(201, "/s/", route, first)).Path
		host.another().want(200, "Skirmish", "GET "+second, "")
	}
}

func TestTwoTeamsOnOneHostKeepEachOthersCookies(t *testing.T) {
	first, one := startServer(t, cheapTeam("http://loom.test:8001"))
	second, two := startServer(t, cheapTeam("http://loom.test:8002"))
	// Like a browser, the jar gives a host's cookies to all its ports.
	two.client = one.client
	one.joinFirst(first)
	two.joinFirst(second)
	one.want(200, "Sign out", "GET /", "")

	colleague := one.another()
	colleague.join("/join/"+one.pass("invitations"), "Colleague")
	project := colleague.create("POST /api/projects", mine)
	link, _ := colleague.share(project)
	one.want(200, "Mine", "GET "+link, "")
	two.want(200, "Sign in", "POST /signout", "")
	one.want(200, "Sign out", "GET /", "")
	one.want(200, "Mine", "GET /api/projects/"+project, "")
}
