package mirror

import (
	"errors"
	"slices"
	"testing"
	"time"
)

type fakeSite struct {
	name  string
	delay time.Duration
	free  int64
}

func (s fakeSite) Name() string           { return s.name }
func (s fakeSite) Has(string) bool        { return s.FreeBytes() == 0 }
func (s fakeSite) Latency() time.Duration { time.Sleep(s.delay); return s.delay }
func (s fakeSite) FreeBytes() int64       { time.Sleep(s.delay); return s.free }

func (s fakeSite) Send(_ string, data []byte) error {
	if s.FreeBytes() < int64(len(data)) {
		return errors.New("full")
	}
	return nil
}

var sites = []Site{
	fakeSite{"lima", 20 * time.Millisecond, 50},
	fakeSite{"oslo", 5 * time.Millisecond, 9},
	fakeSite{"pune", 10 * time.Millisecond, 0},
}

func TestSites(t *testing.T) {
	if Replicate(sites[:2], "a", []byte("x")) != nil || Replicate(sites, "a", []byte("x")) == nil {
		t.Error("only the full site should fail")
	}
	if got := Nearest(sites).Name(); got != "oslo" {
		t.Errorf("Nearest = %s", got)
	}
	if got := Behind(sites, "a"); !slices.Equal(got, []string{"lima", "oslo"}) {
		t.Errorf("Behind = %q", got)
	}
	if got := WithRoom(sites, 9); got != 2 {
		t.Errorf("WithRoom = %d", got)
	}
}

func TestBacklog(t *testing.T) {
	var b Backlog
	for want, name := range []string{"a", "./b"} {
		if ahead, err := b.Add(name); ahead != want || err != nil {
			t.Fatalf("Add = %d, %v", ahead, err)
		}
	}
	b.Close()
	if _, err := b.Add("c"); err != ErrClosed {
		t.Fatalf("Add after Close: %v", err)
	}
	if !b.mu.TryLock() {
		t.Fatal("still locked after a refusal")
	}
	b.mu.Unlock()
	if got := b.Take(5); !slices.Equal(got, []string{"a", "b"}) || b.Take(5) != nil {
		t.Errorf("Take = %q", got)
	}
	if !b.mu.TryLock() {
		t.Error("still locked after an empty Take")
	}
}
