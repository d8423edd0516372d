package cache

import (
	"errors"
	"fmt"
	"sort"
	"strings"
	"sync"
)

// ErrOverQuota means that a team has used up its share.
var ErrOverQuota = errors.New("over quota")

// Quota shares out space among teams. It is safe for concurrent use.
type Quota struct {
	perTeam uint64

	mu   sync.Mutex
	held map[string]uint64
}

// NewQuota gives every team the same number of bytes.
func NewQuota(perTeam uint64) *Quota {
	return &Quota{perTeam: perTeam, held: map[string]uint64{}}
}

// Reserve sets n bytes aside for a team, and returns how many it has left.
func (q *Quota) Reserve(team string, n uint64) (uint64, error) {
	key := strings.ToLower(team)
	q.mu.Lock()
	currentAmount := q.held[key]
	remaining := q.perTeam - currentAmount
	if n > remaining {
		q.mu.Unlock()
		return remaining, ErrOverQuota
	}
	q.held[key] = currentAmount + n
	q.mu.Unlock()
	return remaining - n, nil
}

// Release gives back n of a team's bytes.
func (q *Quota) Release(team string, n uint64) error {
	cleanedName := strings.ToLower(team)
	q.mu.Lock()
	defer q.mu.Unlock()
	previousAmount := q.held[cleanedName]
	if n > previousAmount {
		return fmt.Errorf("%s holds only %d of its %d bytes", team, previousAmount, q.perTeam)
	}
	q.held[cleanedName] = previousAmount - n
	return nil
}

// Usage returns a line for each team, in order.
func (q *Quota) Usage() []string {
	var reportRows []string
	q.mu.Lock()
	for name, amount := range q.held {
		reportRows = append(reportRows, fmt.Sprintf("%s %d/%d", name, amount, q.perTeam))
	}
	q.mu.Unlock()
	sort.Strings(reportRows)
	return reportRows
}
