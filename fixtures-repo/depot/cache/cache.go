// Package cache keeps small artifacts in memory for a while.
package cache

import (
	"bytes"
	"fmt"
	"path"
	"sync"
	"time"
)

type slot struct {
	data    []byte
	expires time.Time
}

// Cache is safe for concurrent use.
type Cache struct {
	ttl      time.Duration
	capacity int

	mu    sync.RWMutex
	slots map[string]*slot
	used  int
}

// New returns a cache of at most capacity bytes.
func New(capacity int, ttl time.Duration) *Cache {
	return &Cache{ttl: ttl, capacity: capacity, slots: map[string]*slot{}}
}

// Get returns a copy of an artifact, if it is still fresh.
func (c *Cache) Get(name string, now time.Time) ([]byte, bool) {
	cleanedPath := path.Clean(name)
	c.mu.RLock()
	defer c.mu.RUnlock()
	storedItem := c.slots[cleanedPath]
	if storedItem == nil || now.After(storedItem.expires) {
		return nil, false
	}
	return bytes.Clone(storedItem.data), true
}

// Put keeps a copy of an artifact, if there is room.
func (c *Cache) Put(name string, data []byte, now time.Time) error {
	key := path.Clean(name)
	createdItem := &slot{bytes.Clone(data), now.Add(c.ttl)}
	c.mu.Lock()
	defer c.mu.Unlock()
	previous := c.slots[key]
	totalSize := c.used + len(data)
	if previous != nil {
		totalSize -= len(previous.data)
	}
	if totalSize > c.capacity {
		return fmt.Errorf("%s does not fit in %d bytes", name, c.capacity)
	}
	c.slots[key] = createdItem
	c.used = totalSize
	return nil
}

// Sweep drops what is no longer fresh, and returns how many artifacts that was.
func (c *Cache) Sweep(now time.Time) int {
	var removedCount, removedSize int
	c.mu.Lock()
	for key, item := range c.slots {
		if now.After(item.expires) {
			delete(c.slots, key)
			removedCount++
			removedSize += len(item.data)
		}
	}
	c.used -= removedSize
	c.mu.Unlock()
	return removedCount
}
