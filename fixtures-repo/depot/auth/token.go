// Package auth checks the JSON Web Tokens that people, mirrors and build jobs present.
package auth

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// ErrDenied is all that the bearer of a bad token is told.
var ErrDenied = errors.New("access denied")

// Token is a decoded JWT. Nothing in it can be trusted until its signature has been checked.
type Token struct {
	Header            struct{ Alg, Kid string }
	Claims            Claims
	Signed, Signature []byte
}

// Claims is what a token says about its bearer.
type Claims struct {
	Iss, Sub, Aud, Scope string
	Exp                  int64
}

// Decode reads a token in its compact form.
func Decode(compact string) (*Token, error) {
	parts := strings.Split(compact, ".")
	if len(parts) != 3 {
		return nil, ErrDenied
	}
	header, headerErr := base64.RawURLEncoding.DecodeString(parts[0])
	claims, claimsErr := base64.RawURLEncoding.DecodeString(parts[1])
	signature, signatureErr := base64.RawURLEncoding.DecodeString(parts[2])
	t := &Token{Signed: []byte(parts[0] + "." + parts[1]), Signature: signature}
	if errors.Join(headerErr, claimsErr, signatureErr) != nil {
		return nil, ErrDenied
	}
	if json.Unmarshal(header, &t.Header) != nil || json.Unmarshal(claims, &t.Claims) != nil {
		return nil, ErrDenied
	}
	return t, nil
}

func (c Claims) validFor(audience string, now time.Time) bool {
	return c.Aud == audience && now.Unix() < c.Exp
}
