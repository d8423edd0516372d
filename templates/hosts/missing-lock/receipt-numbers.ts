export interface Sequence {
  lock: { acquire(): Promise<void>; release(): void };
  read(year: number): Promise<number | undefined>;
  write(year: number, last: number): Promise<void>;
}

/** Receipt numbers start again each year, and must have no gap and no repeat. */
export async function nextReceiptNumber(sequence: Sequence, date: Date): Promise<string> {
  const year = date.getUTCFullYear();
  await sequence.lock.acquire();
  try {
    const previous = await sequence.read(year);
    const count = (previous ?? 0) + 1;
    await sequence.write(year, count);
    return `${year}-${String(count).padStart(6, "0")}`;
  } finally {
    sequence.lock.release();
  }
}
