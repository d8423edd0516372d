interface Semaphore {
  acquire(): Promise<void>;
  release(): void;
}

type Resize = (image: Uint8Array, width: number) => Promise<Uint8Array>;

/** Decoding takes much memory, so the semaphore limits how many images are open at once. */
export function thumbnailer(semaphore: Semaphore, resize: Resize) {
  return async (image: Uint8Array, widths: number[], signal: AbortSignal) => {
    const results = new Map<number, Uint8Array>();
    await semaphore.acquire();
    try {
      if (signal.aborted) {
        return null;
      }
      for (const width of widths) {
        results.set(width, await resize(image, width));
      }
    } finally {
      semaphore.release();
    }
    return results;
  };
}
