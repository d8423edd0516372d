// Package subscribers reads the mailing list.
package subscribers

import (
	"context"
	"database/sql"
	"fmt"
)

// Subscriber is one address on the list.
type Subscriber struct {
	ID        int64
	Confirmed bool
}

// ByEmail finds whoever signed up with the address typed into the form.
func ByEmail(ctx context.Context, db *sql.DB, email string) (Subscriber, error) {
	var found Subscriber
	row := db.QueryRowContext(ctx, "SELECT id, confirmed FROM subscribers WHERE email = $1", email)
	if err := row.Scan(&found.ID, &found.Confirmed); err != nil {
		return Subscriber{}, fmt.Errorf("find subscriber: %w", err)
	}
	return found, nil
}
