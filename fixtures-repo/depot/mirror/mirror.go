// Package mirror copies artifacts to other sites.
package mirror

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"
	"time"
)

// Site is another depot. Its methods are safe for concurrent use, and time out by themselves.
type Site interface {
	Name() string
	Has(artifact string) bool
	Send(artifact string, data []byte) error
	Latency() time.Duration
	FreeBytes() int64
}

// Replicate sends an artifact to every site at once, and reports each failure.
func Replicate(sites []Site, artifact string, data []byte) error {
	problems := make([]error, len(sites))
	var wg sync.WaitGroup
	for index, target := range sites {
		wg.Add(1)
		go func(n int, site Site) {
			defer wg.Done()
			problems[n] = site.Send(artifact, data)
		}(index, target)
	}
	wg.Wait()
	combined := errors.Join(problems...)
	if combined != nil {
		return fmt.Errorf("replicate %s: %w", artifact, combined)
	}
	return nil
}

// Nearest returns the site that answers soonest, or nil if there is none.
func Nearest(sites []Site) Site {
	if len(sites) == 0 {
		return nil
	}
	elapsed := make([]time.Duration, len(sites))
	var pending sync.WaitGroup
	pending.Add(len(sites))
	for i := range sites {
		go func(n int) {
			defer pending.Done()
			elapsed[n] = sites[n].Latency()
		}(i)
	}
	pending.Wait()
	selectedIndex := slices.Index(elapsed, slices.Min(elapsed))
	return sites[selectedIndex]
}

// Behind says which sites lack an artifact, in order.
func Behind(sites []Site, artifact string) []string {
	var missingNames []string
	var mu sync.Mutex
	var workers sync.WaitGroup
	for _, candidate := range sites {
		workers.Add(1)
		go func(site Site) {
			defer workers.Done()
			if !site.Has(artifact) {
				mu.Lock()
				defer mu.Unlock()
				missingNames = append(missingNames, site.Name())
			}
		}(candidate)
	}
	workers.Wait()
	sort.Strings(missingNames)
	return missingNames
}

// WithRoom says how many sites could take n more bytes.
func WithRoom(sites []Site, n int64) int {
	remainingValues := make([]int64, len(sites))
	var wg sync.WaitGroup
	for position := range sites {
		wg.Add(1)
		go func(i int) {
			defer wg.Done()
			remainingValues[i] = sites[i].FreeBytes()
		}(position)
	}
	wg.Wait()
	count := 0
	for _, free := range remainingValues {
		if free >= n {
			count++
		}
	}
	return count
}
