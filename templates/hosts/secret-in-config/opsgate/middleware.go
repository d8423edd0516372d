// Package opsgate protects the operators' endpoints.
package opsgate

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"os"
)

// Protect lets through only the requests that carry the operators' token.
func Protect(next http.Handler) (http.Handler, error) {
	if next == nil {
		return nil, errors.New("no handler to protect")
	}
	expected := os.Getenv("OPS_TOKEN")
	if expected == "" {
		return nil, errors.New("set OPS_TOKEN to serve the operators' endpoints")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		actual := r.Header.Get("X-Ops-Token")
		if subtle.ConstantTimeCompare([]byte(actual), []byte(expected)) != 1 {
			http.Error(w, "forbidden", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	}), nil
}
