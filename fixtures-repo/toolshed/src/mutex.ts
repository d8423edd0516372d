/** Lets one task at a time through, in the order that they asked. */
export class Mutex {
  held = false;
  private readonly waiting: (() => void)[] = [];

  lock(): Promise<void> {
    if (this.held) {
      return new Promise((resolve) => this.waiting.push(resolve));
    }
    this.held = true;
    return Promise.resolve();
  }

  unlock(): void {
    if (!this.held) {
      throw new Error("The mutex is not locked");
    }
    this.held = this.waiting.length > 0;
    this.waiting.shift()?.();
  }

  /** Like `lock`, but resolves to the function that unlocks. */
  async acquire(): Promise<() => void> {
    await this.lock();
    return () => this.unlock();
  }
}
