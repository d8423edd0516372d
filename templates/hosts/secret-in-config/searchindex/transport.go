// Package searchindex talks to the search cluster.
package searchindex

import (
	"errors"
	"net/http"
	"os"
)

// Authorize returns a copy of a request to the cluster, signed in as the indexer.
func Authorize(original *http.Request) (*http.Request, error) {
	if original.URL.Scheme != "https" {
		return nil, errors.New("the search cluster must be reached over https")
	}
	password := os.Getenv("SEARCH_PASSWORD")
	if password == "" {
		return nil, errors.New("missing SEARCH_PASSWORD")
	}
	updatedRequest := original.Clone(original.Context())
	updatedRequest.SetBasicAuth("indexer", password)
	return updatedRequest, nil
}
