package flowmap

import (
	_ "embed"
	"strings"
)

//go:embed map.css
var sheet string

// A Theme says which colours a picture has.
type Theme string

// The themes. A picture in EitherTheme follows its reader's system, and one in PageTheme the page's design tokens.
const (
	EitherTheme Theme = ""
	LightTheme  Theme = "light"
	DarkTheme   Theme = "dark"
	PageTheme   Theme = "page"
)

// palette has the design tokens that the sheet uses, light and then dark. A test holds them to static/css/tokens.css.
var palette = map[string][2]string{
	"bg": {"#f3f4f8", "#0f1117"}, "panel": {"#ffffff", "#171a22"}, "raised": {"#ffffff", "#20242f"},
	"line": {"#e0e3eb", "#292e3b"}, "line-strong": {"#c3c8d6", "#3d4456"},
	"text": {"#1b2030", "#e8eaf1"}, "muted": {"#565e73", "#a0a8bb"}, "accent": {"#4f46d6", "#a5a0ff"},
	"warn": {"#885400", "#f5c05a"}, "warn-soft": {"#fdf1d9", "#392e17"}, "bad": {"#be2339", "#ff8b96"}, "bad-soft": {"#fde9ec", "#3d1e26"},
	"series-1": {"#554be0", "#9b95ff"}, "series-2": {"#0f9565", "#4fd6a0"}, "series-3": {"#d9700b", "#ffab5e"},
	"series-4": {"#1486d4", "#5fbcff"}, "series-5": {"#d43d84", "#ff86bb"}, "series-6": {"#8f8000", "#e3d45c"},
	"series-7": {"#0b919c", "#52dbe3"}, "series-8": {"#6b7389", "#aab2c6"},
}

// Style is the Map's style sheet. Outside the page its colours are spelt out, since drawing programs read no variables.
func Style(theme Theme) string {
	in := func(side int) string {
		var pairs []string
		for token, colours := range palette {
			pairs = append(pairs, "var(--"+token+")", colours[side])
		}
		return strings.Join(strings.Fields(strings.NewReplacer(pairs...).Replace(sheet)), " ")
	}
	switch theme {
	case PageTheme:
		return sheet
	case LightTheme:
		return in(0)
	case DarkTheme:
		return in(1)
	}
	return in(0) + " @media (prefers-color-scheme: dark) { " + in(1) + " }"
}
