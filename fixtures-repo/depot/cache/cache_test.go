package cache

import (
	"slices"
	"testing"
	"time"
)

func TestCache(t *testing.T) {
	c, now := New(5, time.Minute), time.Now()
	if _, ok := c.Get("a", now); ok {
		t.Error("found what was never put")
	}
	if c.Put("a", []byte("1234"), now) != nil || c.Put("./a", []byte("4321"), now) != nil {
		t.Error("could not store and replace an artifact")
	}
	if c.Put("b", []byte("12"), now) == nil {
		t.Error("went over capacity")
	}
	if got, _ := c.Get("a", now); string(got) != "4321" {
		t.Errorf("Get = %q", got)
	}
	later := now.Add(time.Hour)
	if _, ok := c.Get("a", later); ok {
		t.Error("served a stale artifact")
	}
	if c.Sweep(later) != 1 || c.Put("b", []byte("12345"), later) != nil {
		t.Error("the sweep freed nothing")
	}
}

func TestQuota(t *testing.T) {
	q := NewQuota(10)
	if left, err := q.Reserve("Tools", 7); left != 3 || err != nil {
		t.Fatalf("Reserve = %d, %v", left, err)
	}
	if _, err := q.Reserve("tools", 4); err != ErrOverQuota {
		t.Fatalf("Reserve beyond the quota: %v", err)
	}
	if !q.mu.TryLock() {
		t.Fatal("still locked after a refusal")
	}
	q.mu.Unlock()
	if q.Release("tools", 8) == nil || q.Release("tools", 2) != nil {
		t.Error("released the wrong amount")
	}
	if got := q.Usage(); !slices.Equal(got, []string{"tools 5/10"}) {
		t.Errorf("Usage = %q", got)
	}
}
