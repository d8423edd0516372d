// Package drafts stores unsent drafts, in a folder for each author.
package drafts

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// ErrBadName means that the client asked for a name that no draft can have.
var ErrBadName = errors.New("invalid draft name")

// Discard deletes one of an author's drafts, if it is still there.
func Discard(root string, authorID int, requested string) error {
	if !filepath.IsLocal(requested) {
		return ErrBadName
	}
	userFolder := filepath.Join(root, strconv.Itoa(authorID))
	err := os.Remove(filepath.Join(userFolder, requested+".md"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
