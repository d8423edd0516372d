// Package paging wakes whoever is on call.
package paging

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
)

// NewAlert builds the request that raises an alert.
func NewAlert(ctx context.Context, endpoint, summary string) (*http.Request, error) {
	token := os.Getenv("PAGER_TOKEN")
	if token == "" {
		return nil, fmt.Errorf("cannot raise %q without PAGER_TOKEN", summary)
	}
	body := strings.NewReader(summary)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, body)
	if err != nil {
		return nil, fmt.Errorf("build alert: %w", err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "text/plain; charset=utf-8")
	return req, nil
}
