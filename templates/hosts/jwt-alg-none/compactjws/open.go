// Package compactjws opens JSON Web Signatures in their compact form.
package compactjws

import (
	"crypto/hmac"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
)

// ErrRejected means that the message is malformed or not authentic.
var ErrRejected = errors.New("message rejected")

// Open returns the payload of a message that was signed with key.
func Open(compact string, key []byte) ([]byte, error) {
	parts := strings.Split(compact, ".")
	if len(parts) != 3 {
		return nil, ErrRejected
	}
	var header struct{ Alg string }
	data, err := base64.RawURLEncoding.DecodeString(parts[0])
	if err != nil || json.Unmarshal(data, &header) != nil {
		return nil, ErrRejected
	}
	if header.Alg != "HS512" {
		return nil, ErrRejected
	}
	mac := hmac.New(sha512.New, key)
	mac.Write([]byte(parts[0] + "." + parts[1]))
	want := base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
	if !hmac.Equal([]byte(parts[2]), []byte(want)) {
		return nil, ErrRejected
	}
	return base64.RawURLEncoding.DecodeString(parts[1])
}
