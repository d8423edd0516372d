// Package apisession checks the session tokens of the API.
package apisession

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"time"
)

// ErrInvalid is returned for any token that cannot be trusted.
var ErrInvalid = errors.New("invalid session token")

// Token is a JWT that has been decoded and not yet verified.
type Token struct {
	Alg, Subject      string
	Expires           time.Time
	Signed, Signature []byte
}

// User returns whose session a token stands for.
func User(token Token, key []byte) (string, error) {
	if token.Alg != "HS256" {
		return "", ErrInvalid
	}
	mac := hmac.New(sha256.New, key)
	mac.Write(token.Signed)
	expected := mac.Sum(nil)
	if !hmac.Equal(token.Signature, expected) {
		return "", ErrInvalid
	}
	if !time.Now().Before(token.Expires) {
		return "", ErrInvalid
	}
	return token.Subject, nil
}
