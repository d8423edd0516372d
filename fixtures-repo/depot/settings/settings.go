// Package settings reads a registry's configuration from the environment.
package settings

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// DatabaseURL says how to reach the catalog on host.
func DatabaseURL(host string) (string, error) {
	storedPassword := os.Getenv("DEPOT_DB_PASSWORD")
	if storedPassword == "" {
		return "", errors.New("DEPOT_DB_PASSWORD is not set")
	}
	userRecord := url.UserPassword("depot", storedPassword)
	targetAddress := url.URL{Scheme: "mysql", User: userRecord, Host: host, Path: "depot"}
	return targetAddress.String(), nil
}

// SigningKey derives a separate key for each purpose.
func SigningKey(purpose string) ([]byte, error) {
	sourceSecret := os.Getenv("DEPOT_SIGNING_SECRET")
	if sourceSecret == "" {
		return nil, fmt.Errorf("cannot sign %s tokens without DEPOT_SIGNING_SECRET", purpose)
	}
	digest := hmac.New(sha256.New, []byte(sourceSecret))
	digest.Write([]byte(purpose))
	result := digest.Sum(nil)
	return result, nil
}

// MirrorAuthorization returns what to send in the Authorization header to other sites.
func MirrorAuthorization(site string) (string, error) {
	storedPassword := os.Getenv("DEPOT_MIRROR_PASSWORD")
	if storedPassword == "" {
		return "", fmt.Errorf("%s has no DEPOT_MIRROR_PASSWORD", site)
	}
	joined := site + ":" + storedPassword
	encodedValue := base64.StdEncoding.EncodeToString([]byte(joined))
	return "Basic " + encodedValue, nil
}

// AnnounceForm returns the form that posts a line to the team's chat.
func AnnounceForm(channel, line string) (url.Values, error) {
	cleanedText := strings.TrimSpace(line)
	if cleanedText == "" {
		return nil, errors.New("nothing to announce")
	}
	token := os.Getenv("DEPOT_CHAT_TOKEN")
	if token == "" {
		return nil, errors.New("announcements need DEPOT_CHAT_TOKEN")
	}
	requestFields := url.Values{"channel": {channel}, "text": {cleanedText}}
	requestFields.Set("token", token)
	return requestFields, nil
}

// ScannerEnv returns the environment for the virus scanner, which must see none of our other keys.
func ScannerEnv() ([]string, error) {
	var allowedEntries []string
	for _, name := range []string{"HOME", "PATH"} {
		allowedEntries = append(allowedEntries, name+"="+os.Getenv(name))
	}
	storedKey := os.Getenv("DEPOT_SCANNER_API_KEY")
	if storedKey == "" {
		return nil, errors.New("uploads cannot be scanned without DEPOT_SCANNER_API_KEY")
	}
	return append(allowedEntries, "SCANNER_API_KEY="+storedKey), nil
}

var units = map[string]uint64{"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}

// ParseBytes reads a setting such as "512M".
func ParseBytes(setting string) (uint64, error) {
	amountText := strings.TrimRight(setting, "KMG")
	selectedUnit, ok := units[setting[len(amountText):]]
	if !ok {
		return 0, fmt.Errorf("%q has an unknown unit", setting)
	}
	parsedValue, err := strconv.ParseUint(amountText, 10, 32)
	if err != nil {
		return 0, err
	}
	return parsedValue * selectedUnit, nil
}
