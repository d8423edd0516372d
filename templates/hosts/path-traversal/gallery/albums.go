// Package gallery lists public photo albums.
package gallery

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// Contents names the photos of the album that a query string asks for.
func Contents(root string, query url.Values) ([]string, error) {
	folder := query.Get("album")
	if !filepath.IsLocal(folder) {
		return nil, fs.ErrNotExist
	}
	entries, err := os.ReadDir(filepath.Join(root, folder))
	if err != nil {
		return nil, err
	}
	names := make([]string, 0, len(entries))
	for _, photo := range entries {
		if photo.Type().IsRegular() {
			names = append(names, photo.Name())
		}
	}
	return names, nil
}
