// Package outhooks signs the webhooks that we send.
package outhooks

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
)

// Sign returns the value of the signature header for a body.
func Sign(body []byte) (string, error) {
	if len(body) == 0 {
		return "", errors.New("webhook has no body")
	}
	secret := os.Getenv("WEBHOOK_SECRET")
	if secret == "" {
		return "", errors.New("webhook signing is not configured")
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	digest := mac.Sum(nil)
	return "sha256=" + hex.EncodeToString(digest), nil
}
