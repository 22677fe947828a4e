package web

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"tickloom/internal/account"
	"tickloom/store"
)

// A PublicURL is where people reach a team's server, such as https://loom.example.com.
type PublicURL struct{ origin string }

// UnmarshalText reads an http or https address with no path. An empty text gives the zero PublicURL.
func (u *PublicURL) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*u = PublicURL{}
		return nil
	}
	parsed, err := url.Parse(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("%q must look like https://loom.example.com", text)
	}
	if _, err := strconv.ParseUint(cmp.Or(parsed.Port(), "0"), 10, 16); err != nil {
		return fmt.Errorf("%q has a port above 65535", text)
	}
	origin := parsed.Scheme + "://" + parsed.Host
	if strings.TrimSuffix(parsed.String(), "/") != origin {
		return fmt.Errorf("%q must have nothing but its host, as in %s: Tickloom cannot be served under a path", text, origin)
	}
	// A browser leaves the usual port out of the origin that it sends.
	u.origin = strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	return nil
}

// String gives the address with no closing slash, or "" for the zero PublicURL.
func (u PublicURL) String() string { return u.origin }

// A team is the settings of team mode.
type team struct {
	origin          string
	cost            store.Cost
	attemptsPerName int
}

// admit refuses a database that the mode must not serve. For a team that has no account yet, it gives the link that makes the first.
func (s *server) admit(ctx context.Context) (firstLink string, err error) {
	invitation, err := account.Admit(ctx, s.store.Accounts, s.gate.Team())
	if invitation == "" {
		return "", err
	}
	return s.team.origin + "/join/" + invitation, err
}
