export interface Mutex {
  acquire(): Promise<void>;
  release(): void;
}

export interface Journal {
  mutex: Mutex;
  sealed: boolean;
  length(): Promise<number>;
  write(position: number, line: string): Promise<void>;
}

export async function appendEntry(journal: Journal, action: string): Promise<number> {
  await journal.mutex.acquire();
  try {
    if (journal.sealed) {
      throw new Error("The journal is sealed");
    }
    const position = await journal.length();
    await journal.write(position, `${new Date().toISOString()} ${action}`);
    return position;
  } finally {
    journal.mutex.release();
  }
}
