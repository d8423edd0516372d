import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test as untimed } from "node:test";
import { setImmediate as turn } from "node:timers/promises";

export const DAY = 86_400_000;

export const test = (name, body) => untimed(name, { timeout: 5000 }, body);

export const loan = (fields) => ({
  number: "2026-0001",
  memberId: "ann",
  title: "Drill",
  due: 10 * DAY,
  renewals: 0,
  closed: false,
  ...fields,
});

/** A table in memory that takes its time, as a disk does. `fails` names a method that rejects. */
export function slowTable(rows = {}, fails = "") {
  const step = async (method) => {
    await turn();
    if (method === fails) throw new Error("disk trouble");
  };
  return {
    rows,
    async get(id) {
      const value = rows[id];
      await step("get");
      return value;
    },
    async set(id, value) {
      await step("set");
      rows[id] = value;
    },
  };
}

export function folderWith(t, files = {}) {
  const home = mkdtempSync(path.join(tmpdir(), "toolshed-"));
  t.after(() => rmSync(home, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    writeFileSync(path.join(home, name), text);
  }
  return home;
}

/** As much of a request as the handlers read. */
export const request = (query, body) => ({
  url: `http://toolshed/?${new URLSearchParams(query)}`,
  json: async () => body,
});
