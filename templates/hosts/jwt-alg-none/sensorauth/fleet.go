// Package sensorauth identifies sensors by the JWTs that they sign.
package sensorauth

import (
	"crypto/ed25519"
	"time"
)

// Assertion is a sensor's JWT, decoded.
type Assertion struct {
	Alg, KeyID   string
	IssuedAt     time.Time
	Message, Sig []byte
}

// Fleet holds each sensor's public key, by key ID.
type Fleet map[string][ed25519.PublicKeySize]byte

// Admits says whether one of the fleet's sensors made the assertion just now.
func (f Fleet) Admits(a Assertion) bool {
	storedKey, enrolled := f[a.KeyID]
	if !enrolled {
		return false
	}
	if a.Alg != "EdDSA" {
		return false
	}
	if !ed25519.Verify(storedKey[:], a.Message, a.Sig) {
		return false
	}
	elapsed := time.Since(a.IssuedAt)
	return elapsed.Abs() < time.Minute
}
