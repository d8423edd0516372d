package auth

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"hash"
	"testing"
	"time"
)

func issue(t *testing.T, alg, audience string, sign func([]byte) []byte) *Token {
	encode := base64.RawURLEncoding.EncodeToString
	header := fmt.Sprintf(`{"alg": %q, "kid": "oslo"}`, alg)
	claims := fmt.Sprintf(`{"iss": "oslo", "sub": "lint", "aud": %q, "scope": "publish:lint", "exp": 100}`, audience)
	signed := encode([]byte(header)) + "." + encode([]byte(claims))
	token, err := Decode(signed + "." + encode(sign([]byte(signed))))
	if err != nil {
		t.Fatal(err)
	}
	return token
}

func TestOnlySignedAndCurrentTokensPass(t *testing.T) {
	secret := []byte("k")
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	public := private.Public().(ed25519.PublicKey)
	k := Keys{secret, secret, secret, public, map[string]ed25519.PublicKey{"oslo": public}}
	edwards := func(data []byte) []byte { return ed25519.Sign(private, data) }
	unsigned := func([]byte) []byte { return nil }
	keyed := func(h func() hash.Hash) func([]byte) []byte {
		return func(data []byte) []byte {
			mac := hmac.New(h, secret)
			mac.Write(data)
			return mac.Sum(nil)
		}
	}
	passes := func(audience string, token *Token, now time.Time) bool {
		var err error
		switch audience {
		case "session":
			_, err = k.User(token, now)
		case "download":
			return k.MayDownload(token, "lint", now)
		case "mirror":
			_, err = k.Mirror(token, now)
		case "build":
			err = k.MayPublish(token, "lint", now)
		case "invite":
			_, _, err = k.Invitation(token, now)
		}
		return err == nil
	}
	for audience, use := range map[string]struct {
		alg  string
		sign func([]byte) []byte
	}{
		"session":  {"HS256", keyed(sha256.New)},
		"download": {"HS512", keyed(sha512.New)},
		"invite":   {"HS384", keyed(sha512.New384)},
		"mirror":   {"EdDSA", edwards},
		"build":    {"EdDSA", edwards},
	} {
		good, now := issue(t, use.alg, audience, use.sign), time.Unix(50, 0)
		if !passes(audience, good, now) || passes(audience, good, time.Unix(100, 0)) {
			t.Errorf("%s: a token should pass until it expires", audience)
		}
		for _, alg := range []string{use.alg, "none"} {
			if passes(audience, issue(t, alg, audience, unsigned), now) {
				t.Errorf("%s: an unsigned token passed as %s", audience, alg)
			}
		}
	}
}
