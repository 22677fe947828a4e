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

// startNginx puts the manual's proxy settings in front of a server.
func startNginx(t *testing.T, listener *net.TCPListener, upstream string) {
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
	manual, err := os.ReadFile("../docs/reference/operating.md")
	check(err)
	location := strings.Replace(regexp.MustCompile(`location / \{[^}]*\}`).FindString(string(manual)), "http://127.0.0.1:8080", upstream, 1)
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

func TestATeamWorksThroughNginx(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	public := "http://" + listener.Addr().String()
	s, owner := startServer(t, cheapTeam(public))
	startNginx(t, listener, owner.url)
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
