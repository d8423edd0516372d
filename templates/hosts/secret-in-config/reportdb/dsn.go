// Package reportdb locates the reporting database.
package reportdb

import (
	"fmt"
	"net/url"
	"os"
)

// DSN returns the connection string for the database on host.
func DSN(host string) (string, error) {
	password := os.Getenv("REPORTS_DB_PASSWORD")
	if password == "" {
		return "", fmt.Errorf("connect to %s: REPORTS_DB_PASSWORD is empty", host)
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
