package httpx

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"

	"tickloom/store"
)

// A Role is how much someone may do with a project. Each includes those below it.
type Role int

const (
	// RoleTest may play a playtest, and nothing else.
	RoleTest Role = iota + 1
	// RoleView may also open, watch, export, fork, and run a copy.
	RoleView
	// RolePlay may also take a seat in a room, and send that seat's commands.
	RolePlay
	// RoleEdit may also edit, open the history, and start and steer runs, rooms and sweeps.
	RoleEdit
	// RoleOwner may also make and revoke links, and delete the project.
	RoleOwner
)

// RoleToRun is what it takes to make one of a project's runs, or to steer one.
const RoleToRun = RoleEdit

// roleNames are how links store roles, and how the page is told its own.
var roleNames = map[Role]string{RoleTest: "test", RoleView: "view", RolePlay: "play", RoleEdit: "edit", RoleOwner: "owner"}

func (r Role) String() string { return roleNames[r] }

// linkRoles are those that a link can grant, by name.
var linkRoles = map[string]Role{"test": RoleTest, "view": RoleView, "play": RolePlay, "edit": RoleEdit}

// LinkRole finds, by its name, a role that a link can grant.
func LinkRole(name string) (Role, bool) {
	granted, ok := linkRoles[name]
	return granted, ok
}

// shortfalls say why a link is not enough for a role.
var shortfalls = map[Role]string{
	RolePlay:  "your link lets you watch but not play; ask the room's host for an invitation",
	RoleEdit:  "your link lets you view this project but not change it; fork it to get your own copy",
	RoleOwner: "this is for the project's owner, and not for your link; fork it to get your own copy",
}

func shortfall(granted, needed Role) string {
	if granted == RoleTest {
		return "your link is for playing the game, and does not open its project"
	}
	return shortfalls[needed]
}

// A Grant is who a request is from, and its role in a project.
type Grant struct {
	Role Role
	// Link is the id of the share link that gave the role, if one did.
	Link string
	// Account is the zero one in personal mode, and for a visitor who is not signed in.
	Account store.Account
}

type grantKey struct{}

func withGrant(r *http.Request, granted Grant) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), grantKey{}, granted))
}

// GrantOf gives the grant that the route's guard found.
func GrantOf(r *http.Request) Grant {
	granted, _ := r.Context().Value(grantKey{}).(Grant)
	return granted
}

// PersonOf names whose limits and share of the cores a request uses.
func PersonOf(r *http.Request) string { return cmp.Or(GrantOf(r).Account.ID, GrantOf(r).Link) }

// Audit logs a change to who can reach what, with who made it.
func Audit(r *http.Request, what string, details ...any) {
	slog.Info(what, append(details, "account", GrantOf(r).Account.Name, "address", ClientAddress(r))...)
}

// ClientAddress believes X-Forwarded-For only from a proxy on this machine, and only the entry that the proxy added.
func ClientAddress(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	if chain := strings.Join(r.Header.Values("X-Forwarded-For"), ","); chain != "" && peer.Addr().IsLoopback() {
		return strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])
	}
	return peer.Addr().Unmap().String()
}
