// Package readiness says whether the service can take traffic.
package readiness

import (
	"context"
	"errors"
	"sync"
)

// Check tests one dependency.
type Check func(context.Context) error

// Run makes all the checks at once, and reports every failure.
func Run(ctx context.Context, checks ...Check) error {
	problems := make([]error, len(checks))
	var wg sync.WaitGroup
	for i, check := range checks {
		wg.Add(1)
		go func(index int, check Check) {
			defer wg.Done()
			problems[index] = check(ctx)
		}(i, check)
	}
	wg.Wait()
	combined := errors.Join(problems...)
	return combined
}
