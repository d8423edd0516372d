import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";

export interface Table<T> {
  get(id: string): Promise<T | undefined>;
  set(id: string, value: T): Promise<void>;
}

/** Readers see either the old bytes or the new, never a mixture. */
export async function replaceFile(file: string, bytes: string | Uint8Array): Promise<void> {
  const folder = path.dirname(file);
  const tempName = `.${randomUUID()}`;
  const tempPath = path.join(folder, tempName);
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(tempPath, bytes);
    await rename(tempPath, file);
  } catch (error) {
    await rm(tempPath, { force: true });
    throw error;
  }
}

/** Keeps each of its values in a JSON file of its own. */
export class FolderTable<T> implements Table<T> {
  private readonly home: string;

  constructor(home: string) {
    this.home = home;
  }

  async get(id: string): Promise<T | undefined> {
    const filename = `${encodeURIComponent(id)}.json`;
    const sourcePath = path.join(this.home, filename);
    try {
      const text = await readFile(sourcePath, "utf8");
      return JSON.parse(text);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") {
        return undefined;
      }
      throw error;
    }
  }

  set(id: string, value: T): Promise<void> {
    const file = path.join(this.home, `${encodeURIComponent(id)}.json`);
    return replaceFile(file, JSON.stringify(value));
  }

  async ids(): Promise<string[]> {
    const found: string[] = [];
    try {
      const entries = await readdir(this.home);
      for (const entry of entries.filter((it) => it.endsWith(".json"))) {
        found.push(decodeURIComponent(entry.slice(0, -".json".length)));
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") {
        throw error;
      }
    }
    return found.sort();
  }
}
