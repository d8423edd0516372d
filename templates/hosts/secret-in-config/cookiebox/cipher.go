// Package cookiebox encrypts session cookies.
package cookiebox

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"os"
)

// NewCipher derives the cookies' cipher from the deployment's random secret.
func NewCipher() (cipher.AEAD, error) {
	secret := os.Getenv("COOKIE_SECRET")
	if secret == "" {
		return nil, errors.New("cookiebox: no COOKIE_SECRET in the environment")
	}
	digest := sha256.Sum256([]byte(secret))
	aesCipher, err := aes.NewCipher(digest[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(aesCipher)
}
