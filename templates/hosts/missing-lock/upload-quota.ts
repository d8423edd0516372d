export interface Usage {
  getBytes(account: string): Promise<number>;
  setBytes(account: string, bytes: number): Promise<void>;
}

export interface Quota {
  usage: Usage;
  limit: number;
  lock: { acquire(): Promise<void>; release(): void };
}

export class QuotaExceeded extends Error {}

export async function reserveSpace(quota: Quota, account: string, file: Uint8Array): Promise<void> {
  await quota.lock.acquire();
  try {
    const current = await quota.usage.getBytes(account);
    const total = current + file.byteLength;
    if (total > quota.limit) {
      throw new QuotaExceeded(`${total - quota.limit} bytes over the limit`);
    }
    await quota.usage.setBytes(account, total);
  } finally {
    quota.lock.release();
  }
}
