// Package joblogs sends a project's job logs to its members.
package joblogs

import (
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

const maxBytes = 8 << 20

// Stream copies the start of the log that the link names.
func Stream(w io.Writer, projectDir string, link *url.URL) (int64, error) {
	filename := link.Query().Get("log")
	if !filepath.IsLocal(filename) {
		return 0, fs.ErrInvalid
	}
	source, err := os.Open(filepath.Join(projectDir, "logs", filename))
	if err != nil {
		return 0, err
	}
	defer source.Close()
	return io.Copy(w, io.LimitReader(source, maxBytes))
}
