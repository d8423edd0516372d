// Package licensing reads licence keys, which are JWTs signed by the vendor.
package licensing

import (
	"crypto/ed25519"
	"time"
)

// Licence is a decoded key.
type Licence struct {
	Header struct{ Alg string }
	Claims struct {
		Seats int
		Exp   int64
	}
	SigningInput, Signature []byte
}

const freeSeats = 3

// Seats says how many people may use this installation.
func Seats(licence Licence, vendor *[ed25519.PublicKeySize]byte, now time.Time) int {
	if licence.Header.Alg != "EdDSA" {
		return freeSeats
	}
	if !ed25519.Verify(vendor[:], licence.SigningInput, licence.Signature) {
		return freeSeats
	}
	if deadline := time.Unix(licence.Claims.Exp, 0); now.After(deadline) {
		return freeSeats
	}
	return max(licence.Claims.Seats, freeSeats)
}
