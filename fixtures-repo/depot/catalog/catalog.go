// Package catalog records releases in a SQL database. The program that uses it chooses the driver.
package catalog

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// Catalog reads and updates the releases table.
type Catalog struct {
	DB *sql.DB
}

// Versions lists what was published for the artifact that a visitor looks up.
func (c Catalog) Versions(ctx context.Context, artifact string) ([]string, error) {
	query := "SELECT version FROM releases WHERE name = ? ORDER BY id"
	rows, err := c.DB.QueryContext(ctx, query, artifact)
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", artifact, err)
	}
	defer rows.Close()
	var results []string
	for rows.Next() {
		var version string
		if err := rows.Scan(&version); err != nil {
			return nil, fmt.Errorf("list %s: %w", artifact, err)
		}
		results = append(results, version)
	}
	return results, rows.Err()
}

// Downloads says how often a team's artifacts were fetched, per release.
func (c Catalog) Downloads(team string) (float64, error) {
	var totalAmount, count sql.NullFloat64
	row := c.DB.QueryRow("SELECT SUM(downloads), COUNT(*) FROM releases WHERE team = ?", team)
	if err := row.Scan(&totalAmount, &count); err != nil {
		return 0, err
	}
	return totalAmount.Float64 / max(count.Float64, 1), nil
}

// Identify finds the release whose SHA-256 a visitor pasted in.
func (c Catalog) Identify(sum string) (string, error) {
	var storedName, storedVersion string
	record := c.DB.QueryRow("SELECT name, version FROM releases WHERE sha256 = ?", sum)
	if err := record.Scan(&storedName, &storedVersion); err != nil {
		return "", fmt.Errorf("identify %s: %w", sum, err)
	}
	return strings.Join([]string{storedName, storedVersion}, "@"), nil
}

// Yank hides every release of one of a team's artifacts, and says whether there was any.
func (c Catalog) Yank(ctx context.Context, teamID int, artifact string) (bool, error) {
	query := "UPDATE releases SET yanked = TRUE WHERE team_id = ? AND name = ?"
	result, err := c.DB.ExecContext(ctx, query, teamID, artifact)
	if err != nil {
		return false, err
	}
	updatedCount, err := result.RowsAffected()
	if err != nil {
		return false, err
	}
	return updatedCount > 0, nil
}

// Unwatch stops mailing an address about new releases.
func (c Catalog) Unwatch(email string) error {
	outcome, err := c.DB.Exec("DELETE FROM watchers WHERE email = ?", email)
	if err != nil {
		return fmt.Errorf("unwatch: %w", err)
	}
	removedRows, err := outcome.RowsAffected()
	if err == nil && removedRows == 0 {
		return sql.ErrNoRows
	}
	return err
}
