// Package artifacts keeps the files that build agents send in.
package artifacts

import (
	"errors"
	"os"
	"path/filepath"
)

// Upload is one file, as an agent sent it.
type Upload struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// Receive stores an upload in its build's folder.
func Receive(buildDir string, upload Upload) error {
	if !filepath.IsLocal(upload.Name) {
		return errors.New("artifact name is not allowed")
	}
	targetPath := filepath.Join(buildDir, upload.Name)
	if err := os.MkdirAll(filepath.Dir(targetPath), 0o750); err != nil {
		return err
	}
	return os.WriteFile(targetPath, upload.Content, 0o640)
}
