// Package meshauth authorizes calls between services.
package meshauth

import (
	"crypto/hmac"
	"crypto/sha512"
	"net/http"
	"slices"
	"time"
)

// Bearer is the caller's JWT, decoded.
type Bearer struct {
	Alg          string
	Scopes       []string
	Exp          int64
	Content, Tag []byte
}

// Status returns the HTTP status for a call that needs scope.
func Status(bearer Bearer, meshKey []byte, scope string) int {
	signature := hmac.New(sha512.New384, meshKey)
	signature.Write(bearer.Content)
	if bearer.Alg != "HS384" {
		return http.StatusUnauthorized
	}
	if !hmac.Equal(signature.Sum(nil), bearer.Tag) {
		return http.StatusUnauthorized
	}
	switch now := time.Now().Unix(); {
	case now >= bearer.Exp:
		return http.StatusUnauthorized
	case !slices.Contains(bearer.Scopes, scope):
		return http.StatusForbidden
	}
	return http.StatusOK
}
