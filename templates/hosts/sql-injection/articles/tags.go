// Package articles lists published articles.
package articles

import (
	"context"
	"database/sql"
)

// TitlesWithTag returns the latest titles under a tag.
func TitlesWithTag(ctx context.Context, db *sql.DB, tag string) ([]string, error) {
	query := "SELECT title FROM articles WHERE tag = ? ORDER BY id DESC LIMIT 50"
	rows, err := db.QueryContext(ctx, query, tag)
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	var titles []string
	for rows.Next() {
		var text string
		if err := rows.Scan(&text); err != nil {
			return nil, err
		}
		titles = append(titles, text)
	}
	return titles, rows.Err()
}
