type Upload = (points: number[]) => Promise<void>;
type Lock = { acquire(): Promise<void>; release(): void };

export class MetricBuffer {
  private readonly points: number[] = [];

  add(point: number): void {
    this.points.push(point);
  }

  /** Points stay in the buffer until their upload has succeeded. */
  async flush(flushLock: Lock, upload: Upload): Promise<void> {
    await flushLock.acquire();
    try {
      if (this.points.length === 0) {
        return;
      }
      const batch = this.points.slice();
      await upload(batch);
      this.points.splice(0, batch.length);
    } finally {
      flushLock.release();
    }
  }
}
