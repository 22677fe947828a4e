// Package limits holds the test that takes the real binary past each fixed limit, under hard caps on memory and time.
package limits
