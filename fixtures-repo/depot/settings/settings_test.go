package settings

import (
	"fmt"
	"strings"
	"testing"
)

func TestCredentialsComeFromTheEnvironment(t *testing.T) {
	for variable, use := range map[string]func() (any, error){
		"DEPOT_DB_PASSWORD":     func() (any, error) { return DatabaseURL("db") },
		"DEPOT_SIGNING_SECRET":  func() (any, error) { return SigningKey("session") },
		"DEPOT_MIRROR_PASSWORD": func() (any, error) { return MirrorAuthorization("oslo") },
		"DEPOT_CHAT_TOKEN":      func() (any, error) { return AnnounceForm("tools", "lint 1.4 is out") },
		"DEPOT_SCANNER_API_KEY": func() (any, error) { return ScannerEnv() },
	} {
		t.Setenv(variable, "")
		if _, err := use(); err == nil || !strings.Contains(err.Error(), variable) {
			t.Errorf("without %s: %v", variable, err)
		}
		t.Setenv(variable, "one")
		first, err := use()
		t.Setenv(variable, "two")
		if second, _ := use(); err != nil || fmt.Sprint(first) == fmt.Sprint(second) {
			t.Errorf("%s has no effect: %v", variable, err)
		}
	}
}

func TestParseBytes(t *testing.T) {
	if got, err := ParseBytes("3M"); got != 3<<20 || err != nil {
		t.Errorf("ParseBytes = %d, %v", got, err)
	}
	for _, setting := range []string{"3MK", "lots", "-1K"} {
		if _, err := ParseBytes(setting); err == nil {
			t.Errorf("accepted %q", setting)
		}
	}
}
