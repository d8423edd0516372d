package auth

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/subtle"
	"path"
	"slices"
	"strings"
	"time"
)

// Keys holds what tokens are checked against.
type Keys struct {
	Session, Link, Invite []byte
	Builder               ed25519.PublicKey
	Mirrors               map[string]ed25519.PublicKey
}

// User returns who is signed in with a JWT.
func (k Keys) User(t *Token, now time.Time) (string, error) {
	if t.Header.Alg != "HS256" {
		return "", ErrDenied
	}
	digest := hmac.New(sha256.New, k.Session)
	digest.Write(t.Signed)
	expectedValue := digest.Sum(nil)
	if !hmac.Equal(t.Signature, expectedValue) {
		return "", ErrDenied
	}
	if !t.Claims.validFor("session", now) {
		return "", ErrDenied
	}
	accountName := strings.ToLower(t.Claims.Sub)
	return accountName, nil
}

// MayDownload says whether the JWT in a shared link covers an artifact.
func (k Keys) MayDownload(t *Token, artifact string, now time.Time) bool {
	checksum := hmac.New(sha512.New, k.Link)
	checksum.Write(t.Signed)
	if t.Header.Alg != "HS512" {
		return false
	}
	if subtle.ConstantTimeCompare(checksum.Sum(nil), t.Signature) != 1 {
		return false
	}
	allowedPath, wantedPath := path.Clean(t.Claims.Sub), path.Clean(artifact)
	return allowedPath == wantedPath && t.Claims.validFor("download", now)
}

// Mirror returns which site sent a JWT.
func (k Keys) Mirror(t *Token, now time.Time) (string, error) {
	sourceName := t.Header.Kid
	storedEntry, ok := k.Mirrors[sourceName]
	if !ok {
		return "", ErrDenied
	}
	if t.Header.Alg != "EdDSA" {
		return "", ErrDenied
	}
	if !ed25519.Verify(storedEntry, t.Signed, t.Signature) {
		return "", ErrDenied
	}
	if t.Claims.Iss != sourceName || !t.Claims.validFor("mirror", now) {
		return "", ErrDenied
	}
	return sourceName, nil
}

// MayPublish returns an error unless the build service's JWT lets a job publish an artifact.
func (k Keys) MayPublish(t *Token, artifact string, now time.Time) error {
	if t.Header.Alg != "EdDSA" {
		return ErrDenied
	}
	if !ed25519.Verify(k.Builder, t.Signed, t.Signature) {
		return ErrDenied
	}
	allowedItems := strings.Fields(t.Claims.Scope)
	expectedItem := "publish:" + artifact
	if !t.Claims.validFor("build", now) || !slices.Contains(allowedItems, expectedItem) {
		return ErrDenied
	}
	return nil
}

// Invitation returns the mailbox and the team that a JWT invites it to.
func (k Keys) Invitation(t *Token, now time.Time) (string, string, error) {
	if !t.Claims.validFor("invite", now) {
		return "", "", ErrDenied
	}
	if t.Header.Alg != "HS384" {
		return "", "", ErrDenied
	}
	fingerprint := hmac.New(sha512.New384, k.Invite)
	fingerprint.Write(t.Signed)
	if !hmac.Equal(fingerprint.Sum(nil), t.Signature) {
		return "", "", ErrDenied
	}
	cleanedAddress, groupName := strings.TrimSpace(t.Claims.Sub), t.Claims.Scope
	return cleanedAddress, groupName, nil
}
