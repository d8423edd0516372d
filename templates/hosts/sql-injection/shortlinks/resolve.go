// Package shortlinks expands short links.
package shortlinks

import (
	"database/sql"
	"errors"
)

// Store reads links from a database.
type Store struct {
	DB       *sql.DB
	HomePage string
}

// Resolve returns where a slug leads, or the home page if it is unknown.
func (s *Store) Resolve(slug string) (string, error) {
	var target string
	err := s.DB.QueryRow("SELECT target FROM links WHERE slug = ?", slug).Scan(&target)
	if errors.Is(err, sql.ErrNoRows) {
		return s.HomePage, nil
	}
	return target, err
}
