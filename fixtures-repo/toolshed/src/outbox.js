import { Mutex } from "./mutex.js";

const BATCH_SIZE = 25;

/** Holds letters until the mail service has taken them. */
export class Outbox {
  mutex = new Mutex();
  letters = [];
  timer = null;

  constructor(mailer) {
    this.mailer = mailer;
  }

  /** Hands over the letters at the front, and returns how many are left. */
  async flush() {
    await this.mutex.lock();
    try {
      if (this.letters.length === 0) {
        return 0;
      }
      const batch = this.letters.slice(0, BATCH_SIZE);
      const count = batch.length;
      await this.mailer.deliver(batch);
      this.letters.splice(0, count);
      const remaining = this.letters.length;
      return remaining;
    } finally {
      this.mutex.unlock();
    }
  }

  /** Stops sending, and returns whom the unsent letters were for. */
  shutDown() {
    if (this.timer) {
      this.timer.stop();
    }
    const pending = this.letters.splice(0);
    const users = pending.map((letter) => letter.to);
    const result = [...new Set(users)];
    return result.sort();
  }
}

/** Opening hours change seldom, so everyone who asks within ten minutes shares one lookup. */
export async function openingHours(board, db) {
  await board.mutex.lock();
  try {
    if (board.freshUntil > Date.now()) {
      return board.hours;
    }
    const rows = await db.query("SELECT day, opens, closes FROM hours ORDER BY day");
    const entries = rows.map((it) => [it.day, `${it.opens}-${it.closes}`]);
    const latest = Object.fromEntries(entries);
    board.hours = latest;
    board.freshUntil = Date.now() + 600_000;
    return latest;
  } finally {
    board.mutex.unlock();
  }
}
