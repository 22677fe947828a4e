// Package ui holds the frame of every page, and the templates that several features
// share: widgets, errors, and a running world with its results.
package ui
