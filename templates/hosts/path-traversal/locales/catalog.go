// Package locales loads translations.
package locales

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
)

// ForRequest loads the messages in the language that the visitor chose.
func ForRequest(dir string, r *http.Request) (map[string]string, error) {
	selected := r.FormValue("lang")
	if !filepath.IsLocal(selected) {
		return nil, fmt.Errorf("unknown language %q", selected)
	}
	data, err := os.ReadFile(filepath.Join(dir, selected+".json"))
	if err != nil {
		return nil, err
	}
	var messages map[string]string
	err = json.Unmarshal(data, &messages)
	return messages, err
}
