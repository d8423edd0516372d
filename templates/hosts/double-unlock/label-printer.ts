export interface Port {
  lock(): Promise<void>;
  unlock(): void;
}

export interface Printer {
  online: boolean;
  send(commands: string): Promise<void>;
}

/** Prints a batch with no other job's labels in between. Returns how many were printed. */
export async function printBatch(portLock: Port, printer: Printer, labels: string[]) {
  await portLock.lock();
  try {
    if (!printer.online) {
      return 0;
    }
    await printer.send("BEGIN");
    await printer.send(labels.map((label) => `TEXT ${JSON.stringify(label)}`).join("\n"));
    await printer.send("CUT");
    return labels.length;
  } finally {
    portLock.unlock();
  }
}
