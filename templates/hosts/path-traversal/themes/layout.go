// Package themes installs uploaded themes.
package themes

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
)

// MakeFolders creates the folders of an uploaded theme under dir.
func MakeFolders(archive *zip.Reader, dir string) error {
	for _, entry := range archive.File {
		if !entry.FileInfo().IsDir() {
			continue
		}
		if !filepath.IsLocal(entry.Name) {
			return fmt.Errorf("theme has an invalid entry %q", entry.Name)
		}
		target := filepath.Join(dir, entry.Name)
		if err := os.MkdirAll(target, 0o755); err != nil {
			return err
		}
	}
	return nil
}
