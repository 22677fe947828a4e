package main

import (
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
)

func TestAPersonalServerBecomesATeams(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "live.db")
	wantExit(t, 2, "start team mode with --public-url", "serve", "--addr", "0.0.0.0:0", "--db", db)
	wantExit(t, 2, "cannot be served under a path", "serve", "--public-url", "https://loom.test/games", "--db", db)
	personal := startServer(t, db)
	project, _ := personal.playClicker()
	wantExit(t, 1, "has no accounts", "reset-password", "Owner", "--db", db)
	check(t, personal.stop(syscall.SIGTERM))

	team := startServer(t, db, "--public-url", "http://loom.test")
	jar, err := cookiejar.New(nil)
	check(t, err)
	team.client = http.Client{Jar: jar}
	team.want("unauthorized", "GET /api/projects", "")
	team.want(project, "POST "+team.await(`/join/\w+`), "name=Owner&password=the+first+password")

	wantExit(t, 1, "the accounts are Owner", "reset-password", "Onwer", "--db", db)
	fresh := regexp.MustCompile(`is now (\w+)`).FindStringSubmatch(wantExit(t, 0, "is now", "reset-password", "owner", "--db", db))[1]
	team.want("unauthorized", "GET /api/projects", "")
	team.want("password is wrong", "POST /signin", "name=Owner&password=the+first+password")
	team.want(project, "POST /signin", "name=Owner&password="+fresh)
	check(t, team.stop(syscall.SIGTERM))

	wantExit(t, 1, "this database has accounts", "serve", "--addr", "127.0.0.1:0", "--db", db)
}
