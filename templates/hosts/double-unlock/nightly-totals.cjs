"use strict";

/** Sums a day's orders. Waiting for a connection can take long, so the caller may have given up. */
async function dailyTotals(pool, day, signal) {
  const client = await pool.connect();
  try {
    if (signal.aborted) {
      throw signal.reason;
    }
    const orders = await client.query("SELECT sum(cents) FROM orders WHERE day = $1", [day]);
    const refunds = await client.query("SELECT sum(cents) FROM refunds WHERE day = $1", [day]);
    const total = Number(orders.rows[0].sum) - Number(refunds.rows[0].sum);
    return { day, total };
  } finally {
    client.release();
  }
}

module.exports = { dailyTotals };
