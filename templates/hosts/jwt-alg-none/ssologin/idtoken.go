// Package ssologin accepts ID tokens from the company's identity provider.
package ssologin

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"errors"
	"time"
)

// IDToken holds the decoded parts of a JWT.
type IDToken struct {
	Algorithm, Issuer, Audience string
	Expiry                      time.Time
	Signed, Signature           []byte
}

// Provider is the issuer that we trust, and our name with it.
type Provider struct {
	Issuer, ClientID string
	Key              *rsa.PublicKey
}

// Check returns an error unless the provider issued the token to us and it is still good.
func (p Provider) Check(t IDToken) error {
	if t.Algorithm != "RS256" {
		return errors.New("ID token is not signed by the provider")
	}
	sum := sha256.Sum256(t.Signed)
	if rsa.VerifyPKCS1v15(p.Key, crypto.SHA256, sum[:], t.Signature) != nil {
		return errors.New("ID token is not signed by the provider")
	}
	if t.Issuer != p.Issuer || t.Audience != p.ClientID {
		return errors.New("ID token is meant for someone else")
	}
	if time.Now().After(t.Expiry) {
		return errors.New("ID token has expired")
	}
	return nil
}
