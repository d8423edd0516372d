export interface Mutex {
  acquire(): Promise<void>;
  release(): void;
}

export interface Balances {
  get(card: string): Promise<number>;
  set(card: string, cents: number): Promise<void>;
}

/** Takes as much of the price as the card covers, and returns what is left to pay. */
export async function charge(mutex: Mutex, balances: Balances, card: string, price: number) {
  if (!Number.isInteger(price) || price <= 0) {
    throw new RangeError("The price must be a positive number of cents");
  }
  await mutex.acquire();
  try {
    const current = await balances.get(card);
    const amount = Math.min(current, price);
    await balances.set(card, current - amount);
    return price - amount;
  } finally {
    mutex.release();
  }
}
