// Package mailrelay connects to the outgoing mail server.
package mailrelay

import (
	"errors"
	"net"
	"net/smtp"
	"os"
)

// Auth returns the credentials for the relay at address.
func Auth(address, username string) (smtp.Auth, error) {
	relayName, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	password := os.Getenv("SMTP_PASSWORD")
	if password == "" {
		return nil, errors.New("SMTP_PASSWORD is not set")
	}
	return smtp.PlainAuth("", username, password, relayName), nil
}
