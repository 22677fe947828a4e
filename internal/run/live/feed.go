package live

import (
	"context"
	"sync"
)

// A feed hands the latest value to each watcher as that one is ready for it, so
// a slow watcher misses values and delays nobody.
type feed[T any] struct {
	mu       sync.Mutex
	value    T
	version  int // 0 while there is no value
	watchers int
	// changed closes at the next value. It is made by the first watcher to wait.
	changed chan struct{}
	closed  bool
	err     error
}

// wanted reports whether anyone watches, and if so whether they have yet to get
// a value. An unwatched feed forgets its value, which would only grow stale.
func (f *feed[T]) wanted() (watched, empty bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watchers == 0 {
		var none T
		f.value, f.version = none, 0
	}
	return f.watchers > 0, f.version == 0
}

func (f *feed[T]) set(value T) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.value = value
	f.version++
	f.notify()
}

func (f *feed[T]) latest() T {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.value
}

// close makes each watcher return err once it has had the last value.
func (f *feed[T]) close(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed, f.err = true, err
	f.notify()
}

func (f *feed[T]) notify() {
	if f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}

// watch calls send with values until the feed closes, ctx ends or send fails.
// It tells joined, if that has room, so that the first value comes at once.
func (f *feed[T]) watch(ctx context.Context, joined chan<- struct{}, send func(T) error) error {
	f.count(1)
	defer f.count(-1)
	select {
	case joined <- struct{}{}:
	default:
	}
	for seen := 0; ; {
		f.mu.Lock()
		if f.changed == nil {
			f.changed = make(chan struct{})
		}
		value, version, changed, closed, err := f.value, f.version, f.changed, f.closed, f.err
		f.mu.Unlock()

		if version != seen {
			seen = version
			if err := send(value); err != nil {
				return err
			}
		}
		if closed {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (f *feed[T]) count(watchers int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watchers += watchers
}
