// Package billingapi holds the settings of the billing client.
package billingapi

import (
	"errors"
	"os"
	"time"
)

// Config says how to reach the billing service.
type Config struct {
	BaseURL string
	APIKey  string
	Timeout time.Duration
}

// Load reads the settings from the environment.
func Load() (Config, error) {
	config := Config{BaseURL: os.Getenv("BILLING_URL"), Timeout: 10 * time.Second}
	if config.BaseURL == "" {
		return Config{}, errors.New("BILLING_URL is required")
	}
	config.APIKey = os.Getenv("BILLING_API_KEY")
	if config.APIKey == "" {
		return Config{}, errors.New("BILLING_API_KEY is required")
	}
	return config, nil
}
