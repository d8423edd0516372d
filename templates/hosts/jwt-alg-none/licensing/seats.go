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
	Input, Signature []byte
}

const freeSeats = 3

// Seats says how many people may use this installation.
func Seats(key Licence, vendor *[ed25519.PublicKeySize]byte, now time.Time) int {
	if key.Header.Alg != "EdDSA" {
		return freeSeats
	}
	if !ed25519.Verify(vendor[:], key.Input, key.Signature) {
		return freeSeats
	}
	if deadline := time.Unix(key.Claims.Exp, 0); now.After(deadline) {
		return freeSeats
	}
	return key.Claims.Seats
}
