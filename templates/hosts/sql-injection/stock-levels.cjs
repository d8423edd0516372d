"use strict";

/**
 * How many of a product each warehouse holds.
 *
 * @param {object} connection An open database connection.
 * @param {string} sku As the shopper entered or scanned it.
 */
async function stockByWarehouse(connection, sku) {
  const [rows] = await connection.execute(
    "SELECT warehouse, SUM(units) AS units FROM stock WHERE sku = ? GROUP BY warehouse",
    [sku],
  );
  const levels = new Map(rows.map((row) => [row.warehouse, Number(row.units)]));
  const total = [...levels.values()].reduce((sum, units) => sum + units, 0);
  return { levels, total };
}

module.exports = { stockByWarehouse };
