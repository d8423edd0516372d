// Package outhooks signs the webhooks that we send.
package outhooks

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
)

// ErrUnconfigured means that webhooks cannot be sent from this deployment.
var ErrUnconfigured = errors.New("webhook signing is not configured")

// Sign returns the value of the signature header for a body.
func Sign(body []byte) (string, error) {
	secret := os.Getenv("WEBHOOK_SECRET")
	if secret == "" {
		return "", ErrUnconfigured
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	digest := mac.Sum(nil)
	return "sha256=" + hex.EncodeToString(digest), nil
}
