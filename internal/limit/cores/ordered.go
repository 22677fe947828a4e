package cores

import (
	"context"
	"sync"
)

// lookahead is how many results a core may finish ahead of a slow one. It bounds the memory of any number of them.
const lookahead = 64

// InOrder works out results 0 to count-1 on all of the job's cores, and hands
// them to take in order. It stops at take's first error, or when ctx ends, and
// takes no result that the end of ctx may have cut short.
func InOrder[T any](ctx context.Context, job *Job, count int, compute func(ctx context.Context, i int) T, take func(T) error) error {
	type task struct {
		i      int
		result chan T
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	window := min(count, lookahead*job.Cores())
	tasks, results := make(chan task, window), make([]chan T, window)
	defer close(tasks)
	for i := range window {
		results[i] = make(chan T, 1)
		tasks <- task{i, results[i]}
	}
	for range min(count, job.Cores()) {
		running.Go(func() {
			for t := range tasks {
				if ctx.Err() == nil {
					t.result <- compute(ctx, t.i)
				}
			}
		})
	}
	for i := range count {
		var result T
		select {
		case result = <-results[i%window]:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if next := i + window; next < count {
			tasks <- task{next, results[i%window]}
		}
		if err := take(result); err != nil {
			return err
		}
	}
	return nil
}
