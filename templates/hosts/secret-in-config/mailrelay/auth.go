// Package mailrelay connects to the outgoing mail server.
package mailrelay

import (
	"fmt"
	"net"
	"net/smtp"
	"os"
)

// Auth returns the credentials for the relay at address.
func Auth(address, username string) (smtp.Auth, error) {
	relayName, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("mail relay: %w", err)
	}
	password := os.Getenv("SMTP_PASSWORD")
	if password == "" {
		return nil, fmt.Errorf("no SMTP_PASSWORD for %s", username)
	}
	return smtp.PlainAuth("", username, password, relayName), nil
}
