// Package devices keeps track of where people are signed in.
package devices

import (
	"database/sql"
	"fmt"
)

// Forget removes an owner's device by its label, and says whether there was one.
func Forget(db *sql.DB, ownerID int64, label string) (bool, error) {
	result, err := db.Exec("DELETE FROM devices WHERE owner_id = ? AND label = ?", ownerID, label)
	if err != nil {
		return false, fmt.Errorf("forget device: %w", err)
	}
	removedCount, err := result.RowsAffected()
	return removedCount > 0, err
}
