// Package mirrorsync keeps a local copy of a remote folder.
package mirrorsync

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Prune removes the files that the remote peer reports as deleted.
func Prune(mirror string, deletedByPeer []string) error {
	var problems []error
	for _, item := range deletedByPeer {
		if !filepath.IsLocal(item) {
			problems = append(problems, fmt.Errorf("peer sent a bad name %q", item))
			continue
		}
		if err := os.Remove(filepath.Join(mirror, item)); err != nil && !os.IsNotExist(err) {
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}
