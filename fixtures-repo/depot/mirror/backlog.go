package mirror

import (
	"errors"
	"path"
	"slices"
	"sync"
)

// ErrClosed means that the backlog takes no more work.
var ErrClosed = errors.New("the backlog is closed")

// Backlog holds the artifacts that are yet to be copied. Its zero value is ready for concurrent use.
type Backlog struct {
	mu     sync.Mutex
	names  []string
	closed bool
}

// Add puts an artifact at the back, and returns how many are ahead of it.
func (b *Backlog) Add(artifact string) (int, error) {
	cleanedName := path.Clean(artifact)
	if cleanedName == "." {
		return 0, errors.New("no artifact named")
	}
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return 0, ErrClosed
	}
	pendingCount := len(b.names)
	b.names = append(b.names, cleanedName)
	b.mu.Unlock()
	return pendingCount, nil
}

// Take removes up to n artifacts from the front.
func (b *Backlog) Take(n int) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	batchSize := min(n, len(b.names))
	if batchSize <= 0 {
		return nil
	}
	selectedItems := slices.Clone(b.names[:batchSize])
	b.names = b.names[batchSize:]
	return selectedItems
}

// Close refuses further work. What is in the backlog can still be taken.
func (b *Backlog) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
}
