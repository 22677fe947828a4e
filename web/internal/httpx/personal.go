package httpx

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"tickloom/internal/failure"
)

// LocalHostOnly keeps out a page that has pointed its own host name at this machine, and whoever a proxy has brought.
func LocalHostOnly(next http.Handler) http.Handler {
	return Handle(func(w http.ResponseWriter, r *http.Request) error {
		if !isLocal((&url.URL{Host: r.Host}).Hostname()) {
			return failure.New(failure.Forbidden, "this server is in personal mode, and answers only as localhost")
		}
		if sign := signOfProxy(r); sign != "" {
			return failure.New(failure.Forbidden,
				"this server is in personal mode, which has no sign-in, so it does not answer through a proxy, and this request %s; start it with --public-url", sign)
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func isLocal(host string) bool {
	address, _ := netip.ParseAddr(host)
	return address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// proxyHeaders are how the names of the headers that proxies and tunnels add begin.
var proxyHeaders = []string{"Forwarded", "Via", "X-Forwarded-", "X-Real-Ip", "X-Original-", "Cf-Connecting-Ip", "True-Client-Ip"}

// signOfProxy says what shows that a request was first sent to another address, or gives "".
func signOfProxy(r *http.Request) string {
	// That is what nginx speaks unless it is told otherwise, and it adds no header.
	if !r.ProtoAtLeast(1, 1) {
		return "uses HTTP/1.0"
	}
	for name := range r.Header {
		for _, start := range proxyHeaders {
			if strings.HasPrefix(name, start) {
				return "has the header " + name
			}
		}
	}
	// A browser tells localhost how the page that asks stands to it, and tells that to no other host on plain HTTP.
	site := r.Header.Get("Sec-Fetch-Site")
	if site == "" && r.Header.Get("Upgrade-Insecure-Requests") != "" {
		return "comes from a browser that asked another host"
	}
	if page, err := url.Parse(r.Referer()); err == nil && page.Host != "" && !isLocal(page.Hostname()) && site != "cross-site" {
		return "comes from a page at another host"
	}
	return ""
}
