// Package resetlink checks the JWTs in password reset links.
package resetlink

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"time"
)

// ErrBadLink is all that a visitor is told about a link that fails.
var ErrBadLink = errors.New("this link is not valid")

// Link is the decoded token.
type Link struct {
	Header     map[string]string
	Expires    time.Time
	Input, MAC []byte
}

// Confirm checks a link against its account's reset key, which is replaced after each use.
func Confirm(link Link, resetKey [32]byte, now time.Time) error {
	if now.After(link.Expires) {
		return ErrBadLink
	}
	if link.Header["alg"] != "HS256" {
		return ErrBadLink
	}
	digest := hmac.New(sha256.New, resetKey[:])
	digest.Write(link.Input)
	if subtle.ConstantTimeCompare(link.MAC, digest.Sum(nil)) != 1 {
		return ErrBadLink
	}
	return nil
}
