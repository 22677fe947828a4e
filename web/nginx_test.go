package web

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// Under root the worker must stay root to reach the test's folder. For anyone else nginx ignores that line.
const nginxConfig = `user root;
daemon off; pid nginx.pid; events {}
http {
	access_log off;
	client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
	server { listen %s; %s }
}`

func manualsLocation(t *testing.T) string {
	manual, err := os.ReadFile("../docs/reference/operating.md")
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`location / \{[^}]*\}`).FindString(string(manual))
}

func listenForNginx(t *testing.T) (listener *net.TCPListener, url string) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener, "http://" + listener.Addr().String()
}

// startNginx puts a location block, which is written for port 8080, in front of a server.
func startNginx(t *testing.T, listener *net.TCPListener, location, upstream string) {
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx") // where Debian has it, off a user's PATH
	}
	if err != nil {
		t.Skip("nginx is not installed (sudo apt-get install nginx-light)")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	location = strings.Replace(location, "http://127.0.0.1:8080", upstream, 1)
	folder := t.TempDir()
	check(os.WriteFile(filepath.Join(folder, "nginx.conf"), fmt.Appendf(nil, nginxConfig, listener.Addr(), location), 0o600))

	// nginx takes over the socket, as it does from its older self, so there is no port to race for and no start to wait for.
	socket, err := listener.File()
	check(err)
	defer socket.Close()
	nginx := exec.CommandContext(t.Context(), program, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	nginx.Env, nginx.ExtraFiles, nginx.Stderr = []string{"NGINX=3;"}, []*os.File{socket}, t.Output()
	nginx.Cancel = func() error { return nginx.Process.Signal(syscall.SIGTERM) }
	check(nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
}

func TestPersonalModeDoesNotAnswerThroughNginx(t *testing.T) {
	const bare = "location / { proxy_pass http://127.0.0.1:8080; proxy_http_version %s; }"
	for _, c := range []struct {
		location, sign string
		headers        []string
	}{
		{manualsLocation(t), "X-Forwarded-For", nil},
		{fmt.Sprintf(bare, "1.0"), "HTTP/1.0", nil},
		{fmt.Sprintf(bare, "1.1"), "asked another host", []string{"Upgrade-Insecure-Requests", "1"}},
		{fmt.Sprintf(bare, "1.1"), "a page at another host", []string{"Referer", "https://loom.test/", "Sec-Fetch-Site", "same-origin"}},
	} {
		b := openSite(t)
		b.want(200, "[]", "GET /api/projects", "", "Referer", "https://mail.test/", "Sec-Fetch-Site", "cross-site", "Upgrade-Insecure-Requests", "1")
		listener, public := listenForNginx(t)
		startNginx(t, listener, c.location, b.url)
		b.url = public
		b.want(403, c.sign, "GET /api/projects", "", c.headers...)
	}
}

func TestATeamWorksThroughNginx(t *testing.T) {
	listener, public := listenForNginx(t)
	s, owner := startServer(t, cheapTeam(public))
	startNginx(t, listener, manualsLocation(t), owner.url)
	owner.url = public

	owner.joinFirst(s)
	owner.want(201, "", "POST /api/projects", mine+strings.Repeat(" ", 2<<20), "Origin", public)
	project := balanceProject(owner)
	link, linkID := owner.share(project)
	visitor := owner.another()
	visitor.want(200, `"role":"view"`, "GET "+link, "")

	// Each event is awaited before the next is caused, so one that nginx held back would never come.
	next := visitor.listen("/p/" + project + "/events?since=0&tab=v")
	for _, name := range []string{"One", "Two"} {
		owner.want(200, "", "POST /api/projects/"+project+"/edits", batchOf(`{"op": "setName", "value": "`+name+`"}`), "Origin", public)
		next("changes", name)
	}
	states := visitor.listen("/api/runs/" + owner.create("POST /api/projects/"+project+"/runs", "") + "/events")
	states("state", `"running"`)
	owner.want(200, "", "DELETE /p/"+project+"/links/"+linkID, "")
	for _, stream := range []func(event, text string) string{next, states} {
		stream("closed", "revoked")
		stream("", "")
	}
}
