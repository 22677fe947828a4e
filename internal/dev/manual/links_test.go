package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../../..")

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	namedAnchor = regexp.MustCompile(`<a id="([^"]+)">`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func glob(t *testing.T, patterns ...string) (all []string) {
	t.Helper()
	for _, pattern := range patterns {
		names, err := fs.Glob(repository, pattern)
		if err != nil || len(names) == 0 {
			t.Fatalf("nothing matches %s (%v)", pattern, err)
		}
		all = append(all, names...)
	}
	return all
}

func find(t *testing.T, pattern *regexp.Regexp, page string) (found []string) {
	t.Helper()
	for _, match := range pattern.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
		found = append(found, match[1])
	}
	return found
}

// anchors spells a page's headings as GitHub does.
func anchors(t *testing.T, page string) []string {
	t.Helper()
	all := find(t, namedAnchor, page)
	for _, title := range find(t, heading, page) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
	}
	return all
}

// follow checks a page's relative links, and gives the files that they lead to.
func follow(t *testing.T, page string) (files []string) {
	t.Helper()
	known := map[string][]string{}
	for _, target := range find(t, link, page) {
		if strings.Contains(target, "://") {
			continue
		}
		relative, anchor, _ := strings.Cut(target, "#")
		file := page
		if relative != "" {
			file = path.Join(path.Dir(page), relative)
		}
		if _, err := fs.Stat(repository, file); err != nil {
			t.Errorf("%s links to %s, which is not there", page, target)
			continue
		}
		files = append(files, file)
		if anchor == "" {
			continue
		}
		if known[file] == nil {
			known[file] = anchors(t, file)
		}
		if !slices.Contains(known[file], anchor) {
			t.Errorf("%s links to %s, and that page has no such heading", page, target)
		}
	}
	return files
}

func TestEveryLinkLeadsSomewhereAndEveryPictureIsShown(t *testing.T) {
	var linked []string
	for _, page := range glob(t, "*.md", "docs/*.md", "docs/*/*.md", "bench/*/*.md") {
		linked = append(linked, follow(t, page)...)
	}
	for _, picture := range glob(t, "docs/images/*") {
		if !slices.Contains(linked, picture) {
			t.Errorf("no page shows %s", picture)
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	listed := follow(t, "docs/README.md")
	for _, page := range glob(t, "docs/*/*.md") {
		if !slices.Contains(listed, page) {
			t.Errorf("docs/README.md does not list %s", page)
		}
	}
}
