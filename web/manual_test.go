package web

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
)

func TestTheManualListsTheAPIsRoutes(t *testing.T) {
	const page = "docs/reference/http.md"
	text, err := os.ReadFile("../" + page)
	if err != nil {
		t.Fatal(err)
	}
	parameter := regexp.MustCompile(`\{\w+\}`)
	spell := func(route string) string { return strings.TrimSuffix(parameter.ReplaceAllString(route, "{id}"), "/") }

	listed := map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([A-Z]+ /[^`?]*)").FindAllStringSubmatch(string(text), -1) {
		listed[spell(row[1])] = true
	}
	s, _ := startServer(t, personal)
	err = chi.Walk(s.routes(), func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		route := spell(method + " " + pattern)
		if strings.HasPrefix(pattern, "/api/") && !listed[route] {
			t.Errorf("%s does not list %s", page, route)
		}
		delete(listed, route)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for route := range listed {
		t.Errorf("%s lists %s, which the server does not have", page, route)
	}
}
