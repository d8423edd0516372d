import type { Table } from "./disk.js";
import { Refusal } from "./errors.js";
import { Mutex } from "./mutex.js";

export interface Wallet {
  cents: number;
  payments: string[];
}

const EMPTY: Wallet = { cents: 0, payments: [] };

export class Wallets {
  readonly mutex = new Mutex();
  private readonly table: Table<Wallet>;

  constructor(table: Table<Wallet>) {
    this.table = table;
  }

  /** The gateway may report one payment twice. */
  async topUp(memberId: string, cents: number, reference: string): Promise<number> {
    const release = await this.mutex.acquire();
    try {
      const existing = (await this.table.get(memberId)) ?? EMPTY;
      if (existing.payments.includes(reference)) {
        return existing.cents;
      }
      const total = existing.cents + cents;
      const updated = { cents: total, payments: [...existing.payments, reference] };
      await this.table.set(memberId, updated);
      return total;
    } finally {
      release();
    }
  }

  /** Takes what the wallet can cover, and returns what is still owed. */
  async charge(memberId: string, fee: number): Promise<number> {
    const release = await this.mutex.acquire();
    try {
      const current = (await this.table.get(memberId)) ?? EMPTY;
      const amount = Math.min(current.cents, fee);
      const remaining = current.cents - amount;
      await this.table.set(memberId, { ...current, cents: remaining });
      return fee - amount;
    } finally {
      release();
    }
  }
}

export class Waitlists {
  readonly mutex = new Mutex();
  private readonly table: Table<string[]>;

  constructor(table: Table<string[]>) {
    this.table = table;
  }

  /** Returns the caller's place in the line, counting from one. */
  async join(toolId: string, memberId: string): Promise<number> {
    const release = await this.mutex.acquire();
    try {
      const pending = (await this.table.get(toolId)) ?? [];
      const merged = [...new Set([...pending, memberId])];
      if (merged.length > 20) {
        throw new Refusal(409, "The line for this tool is full");
      }
      await this.table.set(toolId, merged);
      const index = merged.indexOf(memberId);
      return index + 1;
    } finally {
      release();
    }
  }

  /** Takes the first in line off the list. */
  async callNext(toolId: string): Promise<string | undefined> {
    const release = await this.mutex.acquire();
    try {
      const existing = await this.table.get(toolId);
      const [selected, ...remaining] = existing ?? [];
      await this.table.set(toolId, remaining);
      return selected;
    } finally {
      release();
    }
  }
}

/** Loans are numbered afresh each year, with no gap and no repeat. */
export async function nextLoanNumber(mutex: Mutex, counters: Table<number>, year: string) {
  const release = await mutex.acquire();
  try {
    const previous = await counters.get(year);
    const count = (previous ?? 0) + 1;
    await counters.set(year, count);
    const text = String(count).padStart(4, "0");
    return `${year}-${text}`;
  } finally {
    release();
  }
}
