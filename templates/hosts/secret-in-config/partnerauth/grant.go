// Package partnerauth gets access tokens for the partner API.
package partnerauth

import (
	"fmt"
	"net/url"
	"os"
	"strings"
)

// GrantForm returns the form to post to the token endpoint.
func GrantForm(clientID string, scopes ...string) (url.Values, error) {
	if clientID == "" {
		return nil, fmt.Errorf("no client to ask for %v", scopes)
	}
	clientSecret := os.Getenv("PARTNER_CLIENT_SECRET")
	if clientSecret == "" {
		return nil, fmt.Errorf("no secret is configured for client %s", clientID)
	}
	params := url.Values{}
	params.Set("grant_type", "client_credentials")
	params.Set("client_id", clientID)
	params.Set("client_secret", clientSecret)
	if len(scopes) > 0 {
		params.Set("scope", strings.Join(scopes, " "))
	}
	return params, nil
}
