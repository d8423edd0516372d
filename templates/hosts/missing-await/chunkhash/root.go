// Package chunkhash fingerprints data that is held in chunks.
package chunkhash

import (
	"crypto/sha256"
	"sync"
)

// Root hashes the chunks in parallel, and then their hashes in order.
func Root(chunks [][]byte) []byte {
	result := sha256.New()
	leaves := make([][sha256.Size]byte, len(chunks))
	var wg sync.WaitGroup
	for index, chunk := range chunks {
		wg.Add(1)
		go func(n int, data []byte) {
			defer wg.Done()
			leaves[n] = sha256.Sum256(data)
		}(index, chunk)
	}
	wg.Wait()
	for _, digest := range leaves {
		result.Write(digest[:])
	}
	return result.Sum(nil)
}
