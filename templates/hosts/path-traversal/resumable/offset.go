// Package resumable lets clients continue an interrupted upload.
package resumable

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
)

// Offset says how much of the client's upload has arrived in its spool folder.
func Offset(spool string, header http.Header) (int64, error) {
	key := header.Get("Upload-Name")
	if !filepath.IsLocal(key) {
		return 0, fmt.Errorf("bad upload name %q", key)
	}
	stored, err := os.Stat(filepath.Join(spool, key))
	if os.IsNotExist(err) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return stored.Size(), nil
}
