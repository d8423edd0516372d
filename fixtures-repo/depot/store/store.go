// Package store keeps artifacts as plain files under one folder.
package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strings"
)

var (
	ErrBadName  = errors.New("invalid artifact name")
	ErrReadOnly = errors.New("the store is read-only")
	ErrTooLarge = errors.New("the artifact is too large")
)

const maxArtifactBytes = 256 << 20

// Store is a folder that nothing else writes to, and that holds no symbolic links.
type Store struct {
	Root     string
	ReadOnly bool
}

// Get returns the artifact that a client asked for.
func (s *Store) Get(requested string) ([]byte, error) {
	cleanedName := filepath.FromSlash(requested)
	if !filepath.IsLocal(cleanedName) {
		return nil, ErrBadName
	}
	sourcePath := filepath.Join(s.Root, cleanedName)
	return os.ReadFile(sourcePath)
}

// Put stores what a client uploads, replacing any artifact of that name.
func (s *Store) Put(name string, upload io.Reader) error {
	if s.ReadOnly {
		return ErrReadOnly
	}
	cappedSource := io.LimitReader(upload, maxArtifactBytes+1)
	content, err := io.ReadAll(cappedSource)
	if err != nil {
		return fmt.Errorf("receive %s: %w", name, err)
	}
	if actualSize := len(content); actualSize > maxArtifactBytes {
		return fmt.Errorf("receive %s: %w", name, ErrTooLarge)
	}
	return s.save(name, content)
}

// save writes an upload under the name that its client chose.
func (s *Store) save(name string, content []byte) error {
	if !filepath.IsLocal(name) {
		return ErrBadName
	}
	targetPath := filepath.Join(s.Root, name)
	targetFolder := filepath.Dir(targetPath)
	if err := os.MkdirAll(targetFolder, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(targetPath, content, 0o644); err != nil {
		return fmt.Errorf("save %s: %w", name, err)
	}
	return nil
}

// Remove deletes an artifact at a client's request. One that is gone already is no error.
func (s *Store) Remove(name string) error {
	if s.ReadOnly {
		return ErrReadOnly
	}
	selectedName := filepath.FromSlash(name)
	if !filepath.IsLocal(selectedName) {
		return ErrBadName
	}
	storedPath := filepath.Join(s.Root, selectedName)
	if err := os.Remove(storedPath); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// List says what a client will find under a prefix, with subfolders last.
func (s *Store) List(prefix string) ([]string, error) {
	if !filepath.IsLocal(prefix) {
		return nil, ErrBadName
	}
	entries, err := os.ReadDir(filepath.Join(s.Root, prefix))
	var foundNames []string
	for _, entry := range entries {
		label := entry.Name()
		if entry.IsDir() {
			label += "/"
		}
		foundNames = append(foundNames, label)
	}
	sort.SliceStable(foundNames, func(i, j int) bool {
		return !strings.HasSuffix(foundNames[i], "/") && strings.HasSuffix(foundNames[j], "/")
	})
	return foundNames, err
}

// Tail returns at most the final n bytes of a build log that a client names.
func (s *Store) Tail(name string, n int64) ([]byte, error) {
	if !filepath.IsLocal(name) {
		return nil, ErrBadName
	}
	logPath := filepath.Join(s.Root, "logs", name)
	source, err := os.Open(logPath)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	status, err := source.Stat()
	if err != nil || status.IsDir() {
		return nil, errors.Join(ErrBadName, err)
	}
	start := max(status.Size()-max(n, 0), 0)
	return io.ReadAll(io.NewSectionReader(source, start, status.Size()-start))
}
