// Package quota counts what each person holds at once, such as runs or streams.
package quota

import "sync"

// A Counter lets each person hold so many things. It is safe for concurrent use.
type Counter struct {
	most    int
	refusal error

	mu   sync.Mutex
	held map[string]int
}

// New makes a counter that refuses a person more than most. Zero sets no limit.
func New(most int, refusal error) *Counter {
	return &Counter{most: most, refusal: refusal, held: map[string]int{}}
}

// Take counts one more for a person, until the first call of release.
func (c *Counter) Take(person string) (release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.most > 0 && c.held[person] >= c.most {
		return nil, c.refusal
	}
	c.held[person]++
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.held[person]--; c.held[person] == 0 {
			delete(c.held, person)
		}
	}), nil
}
