import { Refusal } from "./errors.js";
import { Mutex } from "./mutex.js";

/** The controller of the locker bank, which takes one command at a time. */
export interface Controller {
  run(command: string): Promise<string>;
}

export class LockerBank {
  readonly mutex = new Mutex();
  /** By loan, the door that its tool is behind. */
  readonly filled = new Map<string, number>();
  private readonly controller: Controller;
  private readonly doors: number[];

  constructor(controller: Controller, doors: number) {
    this.controller = controller;
    this.doors = Array.from({ length: doors }, (_, at) => at + 1);
  }

  /** Opens a free door for staff to put a tool behind. */
  async deposit(loan: string): Promise<number> {
    await this.mutex.lock();
    try {
      if (this.filled.size === this.doors.length || this.filled.has(loan)) {
        throw new Refusal(409, "No door can be given to this loan");
      }
      const active = new Set(this.filled.values());
      const candidates = this.doors.filter((door) => !active.has(door));
      const selected = Math.min(...candidates);
      await this.controller.run(`OPEN ${selected}`);
      this.filled.set(loan, selected);
      return selected;
    } finally {
      this.mutex.unlock();
    }
  }

  /** Opens the borrower's door, and says whether there was one. */
  async collect(loan: string): Promise<boolean> {
    await this.mutex.lock();
    try {
      if (!this.filled.has(loan)) {
        return false;
      }
      const position = this.filled.get(loan);
      const response = await this.controller.run(`OPEN ${position}`);
      const status = response.trim();
      if (status !== "OK") {
        throw new Refusal(503, `Door ${position} is stuck: ${status}`);
      }
      this.filled.delete(loan);
      return true;
    } finally {
      this.mutex.unlock();
    }
  }

  /** The loans whose tool should be in a locker, though its scale feels nothing. */
  async audit(): Promise<string[]> {
    await this.mutex.lock();
    try {
      if (this.filled.size === 0) {
        return [];
      }
      const responseText = await this.controller.run("WEIGH");
      const parsedValues = responseText.split(",").map(Number);
      const missing = [...this.filled].filter(([, door]) => parsedValues[door - 1] === 0);
      return missing.map(([loan]) => loan);
    } finally {
      this.mutex.unlock();
    }
  }
}
