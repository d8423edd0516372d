// Package cookiebox encrypts session cookies.
package cookiebox

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"fmt"
	"os"
)

// NewCipher derives the cookies' cipher from the deployment's random secret.
func NewCipher() (cipher.AEAD, error) {
	secret := os.Getenv("COOKIE_SECRET")
	if secret == "" {
		return nil, fmt.Errorf("cookiebox: COOKIE_SECRET: %w", os.ErrNotExist)
	}
	digest := sha256.Sum256([]byte(secret))
	aesCipher, err := aes.NewCipher(digest[:])
	if err != nil {
		return nil, fmt.Errorf("cookiebox: %w", err)
	}
	return cipher.NewGCM(aesCipher)
}
