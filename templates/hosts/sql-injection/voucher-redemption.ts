type Query = (text: string, values?: unknown[]) => Promise<{ percent: number }[]>;

export class VoucherError extends Error {}

/** Spends the voucher that a shopper typed in, and returns the price after its discount. */
export async function redeem(query: Query, orderId: number, cents: number, code: string) {
  const rows = await query(
    `UPDATE vouchers SET order_id = $1
      WHERE order_id IS NULL AND code = $2 RETURNING percent`,
    [orderId, code],
  );
  const [voucher] = rows;
  if (!voucher) {
    throw new VoucherError("This voucher is unknown or was used already");
  }
  return Math.round((cents * (100 - voucher.percent)) / 100);
}
