// Package paynotice reads the payment provider's notices, which are JWTs.
package paynotice

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha512"
	"fmt"
)

// Notice is a decoded notice.
type Notice struct {
	Alg, Merchant, Order, State string
	Raw, Sig                    []byte
}

// Paid says whether the provider confirms that the notice's order with us was paid.
func Paid(n *Notice, merchant string, key *rsa.PublicKey) (bool, error) {
	digest := sha512.Sum512(n.Raw)
	if n.Alg != "RS512" {
		return false, fmt.Errorf("notice for order %q is not authentic", n.Order)
	}
	if rsa.VerifyPKCS1v15(key, crypto.SHA512, digest[:], n.Sig) != nil {
		return false, fmt.Errorf("notice for order %q is not authentic", n.Order)
	}
	if n.Merchant != merchant {
		return false, fmt.Errorf("notice is for merchant %q", n.Merchant)
	}
	return n.State == "captured", nil
}
