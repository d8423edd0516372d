// Package remoteflags applies feature flags that arrive as a JWS.
package remoteflags

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
)

// Envelope is the decoded JWS.
type Envelope struct {
	Alg                 string
	Input, Payload, Sig []byte
}

var errUntrusted = errors.New("flags were not published by the control plane")

// Read returns the flags in an envelope from the control plane.
func Read(envelope Envelope, publisher [ed25519.PublicKeySize]byte) (map[string]bool, error) {
	if envelope.Alg != "EdDSA" {
		return nil, errUntrusted
	}
	if !ed25519.Verify(publisher[:], envelope.Input, envelope.Sig) {
		return nil, errUntrusted
	}
	var parsedSettings map[string]bool
	if err := json.Unmarshal(envelope.Payload, &parsedSettings); err != nil {
		return nil, fmt.Errorf("decode flags: %w", err)
	}
	return parsedSettings, nil
}
