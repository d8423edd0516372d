import { copyFile, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import type { Table } from "./disk.js";
import type { Loan } from "./loans.js";

type Sleep = (milliseconds: number) => Promise<void>;

/** Copies the loan files aside, under the given date. */
export async function backUp(home: string, date: string): Promise<number> {
  const source = path.join(home, "loans");
  const target = path.join(home, "backups", date);
  const names = (await readdir(source)).filter((it) => it.endsWith(".json"));
  await mkdir(target, { recursive: true });
  for (const name of names) {
    await copyFile(path.join(source, name), path.join(target, name));
  }
  return names.length;
}

/** Keeps the last few backups, and returns the dates of those that went. */
export async function pruneBackups(home: string, keep: number): Promise<string[]> {
  const folder = path.join(home, "backups");
  const entries = (await readdir(folder)).sort();
  const expired = entries.slice(0, Math.max(entries.length - keep, 0));
  await Promise.all(expired.map((it) => rm(path.join(folder, it), { recursive: true })));
  return expired;
}

/** After a day on which the shed could not open, nobody is late because of it. */
export async function extendAll(table: Table<Loan>, loans: Loan[], days: number): Promise<Loan[]> {
  const duration = days * 86_400_000;
  const active = loans.filter((loan) => !loan.closed);
  const updated = active.map((loan) => ({ ...loan, due: loan.due + duration }));
  await Promise.all(updated.map((loan) => table.set(loan.number, loan)));
  return updated;
}

/** Forgets who borrowed what, a year after a finished loan fell due. */
export async function anonymise(table: Table<Loan>, loans: Loan[], at: number): Promise<number> {
  const deadline = at - 365 * 86_400_000;
  const expiredRecords = loans.filter((loan) => loan.closed && loan.due < deadline);
  for (const record of expiredRecords) {
    await table.set(record.number, { ...record, memberId: "" });
  }
  return expiredRecords.length;
}

/** Asks until the answer is yes, more slowly each time. */
export async function waitUntil(ready: () => Promise<boolean>, sleep: Sleep): Promise<boolean> {
  const limit = 5;
  let currentDelay = 100;
  for (let attempt = 1; attempt <= limit; attempt++) {
    if (await ready()) {
      return true;
    }
    await sleep(currentDelay);
    currentDelay *= 2;
  }
  return false;
}

/** Writes the spreadsheet that the treasurer asks for, and returns where it is. */
export async function exportLoans(home: string, loans: Loan[]): Promise<string> {
  const rows = loans.map((loan) => `${loan.number},${new Date(loan.due).toISOString()}\n`);
  const content = `number,due\n${rows.join("")}`;
  const target = path.join(home, "loans.csv");
  await writeFile(target, content);
  return target;
}
