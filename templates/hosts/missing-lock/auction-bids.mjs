export class Auction {
  constructor(store, mutex) {
    this.store = store;
    this.mutex = mutex;
  }

  /** Returns true if this is now the highest bid for the lot. */
  async bid(lot, bidder, cents) {
    if (!Number.isSafeInteger(cents) || cents <= 0) {
      throw new RangeError("A bid is a positive number of cents");
    }
    await this.mutex.acquire();
    try {
      const current = await this.store.get(lot);
      if (current && current.cents >= cents) {
        return false;
      }
      await this.store.put(lot, { bidder, cents });
      return true;
    } finally {
      this.mutex.release();
    }
  }
}
