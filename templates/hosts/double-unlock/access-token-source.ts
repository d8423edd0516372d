export interface AccessToken {
  value: string;
  expiresAt: number;
}

export interface TokenSource {
  lock: { acquire(): Promise<void>; release(): void };
  current?: AccessToken;
  renew(): Promise<AccessToken>;
}

const MARGIN_MS = 30_000;

/** Callers that arrive during a renewal wait for it, and share its token. */
export async function accessToken(source: TokenSource): Promise<string> {
  await source.lock.acquire();
  try {
    if (source.current && source.current.expiresAt > Date.now() + MARGIN_MS) {
      return source.current.value;
    }
    const latest = await source.renew();
    source.current = latest;
    return latest.value;
  } finally {
    source.lock.release();
  }
}
