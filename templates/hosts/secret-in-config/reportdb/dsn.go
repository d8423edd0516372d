// Package reportdb locates the reporting database.
package reportdb

import (
	"errors"
	"net/url"
	"os"
)

// DSN returns the connection string for the database on host.
func DSN(host string) (string, error) {
	if host == "" {
		return "", errors.New("no database host")
	}
	password := os.Getenv("REPORTS_DB_PASSWORD")
	if password == "" {
		return "", errors.New("REPORTS_DB_PASSWORD is empty")
	}
	address := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword("reports", password),
		Host:     host,
		Path:     "reports",
		RawQuery: "sslmode=verify-full",
	}
	return address.String(), nil
}
