// Package shardsearch searches an index that is split into shards.
package shardsearch

import (
	"sort"
	"sync"
)

// Shard is one part of the index.
type Shard interface {
	Search(term string) []string
}

// Search returns the sorted matches from every shard.
func Search(shards []Shard, term string) []string {
	var mu sync.Mutex
	var wg sync.WaitGroup
	var results []string
	for _, shard := range shards {
		wg.Add(1)
		go func(source Shard) {
			defer wg.Done()
			found := source.Search(term)
			mu.Lock()
			results = append(results, found...)
			mu.Unlock()
		}(shard)
	}
	wg.Wait()
	sort.Strings(results)
	return results
}
