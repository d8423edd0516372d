// Package paging wakes whoever is on call.
package paging

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
)

// NewAlert builds the request that raises an alert.
func NewAlert(ctx context.Context, endpoint, summary string) (*http.Request, error) {
	token := os.Getenv("PAGER_TOKEN")
	if token == "" {
		return nil, errors.New("paging needs PAGER_TOKEN")
	}
	body := strings.NewReader(summary)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "text/plain; charset=utf-8")
	return req, nil
}
