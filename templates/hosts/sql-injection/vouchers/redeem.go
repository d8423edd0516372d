// Package vouchers handles discount codes.
package vouchers

import (
	"context"
	"database/sql"
	"errors"
)

// ErrUnavailable means that the code is unknown or was used before.
var ErrUnavailable = errors.New("voucher is not available")

// Redeem uses up the voucher whose code the shopper entered.
func Redeem(ctx context.Context, tx *sql.Tx, code string) error {
	query := `UPDATE vouchers SET redeemed = TRUE WHERE NOT redeemed AND code = $1`
	outcome, err := tx.ExecContext(ctx, query, code)
	if err != nil {
		return err
	}
	updated, err := outcome.RowsAffected()
	if err != nil {
		return err
	}
	if updated == 0 {
		return ErrUnavailable
	}
	return nil
}
