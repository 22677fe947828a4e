// Package ui holds the frame of every page, the widgets that pages share, and
// the editor's own markup.
package ui
