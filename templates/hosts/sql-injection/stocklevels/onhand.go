// Package stocklevels reports what the warehouses hold.
package stocklevels

import (
	"context"
	"database/sql"
	"time"
)

const queryTimeout = 3 * time.Second

// OnHand adds up one product's stock across a region's warehouses.
func OnHand(ctx context.Context, db *sql.DB, region int, sku string) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()

	query := `
		SELECT COALESCE(SUM(quantity), 0)
		FROM stock
		WHERE region_id = $1 AND sku = $2`
	var totalAmount int64
	err := db.QueryRowContext(ctx, query, region, sku).Scan(&totalAmount)
	return totalAmount, err
}
