export class SchemaUpgrade {
  #applied = 0;

  constructor(mutex, steps) {
    this.mutex = mutex;
    this.steps = steps;
  }

  /** Runs the next step, and returns its name, or null when none is left. */
  async advance(database) {
    await this.mutex.acquire();
    try {
      if (this.#applied >= this.steps.length) {
        return null;
      }
      const current = this.steps[this.#applied];
      await current.run(database);
      this.#applied += 1;
      return current.name;
    } finally {
      this.mutex.release();
    }
  }
}
