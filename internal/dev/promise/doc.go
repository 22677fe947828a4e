// Package promise holds the test that keeps the module's exported names as they were released.
package promise
