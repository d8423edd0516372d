// Package carrierquotes compares shipping prices.
package carrierquotes

import (
	"slices"
	"sync"
)

// Carrier prices a parcel, in cents.
type Carrier func(grams int) int

// Cheapest asks every carrier, and returns the best price if there is one.
func Cheapest(carriers []Carrier, grams int) (int, bool) {
	if len(carriers) == 0 {
		return 0, false
	}
	values := make([]int, len(carriers))
	var pending sync.WaitGroup
	pending.Add(len(carriers))
	for i := range carriers {
		go func(position int) {
			defer pending.Done()
			values[position] = carriers[position](grams)
		}(i)
	}
	pending.Wait()
	bestPrice := slices.Min(values)
	return bestPrice, true
}
