import { rm } from "node:fs/promises";
import * as path from "node:path";

export interface CleanupRequest {
  body: { files: string[] };
}

/** Deletes finished exports from the caller's own folder. */
export async function deleteExports(req: CleanupRequest, ownFolder: string): Promise<string[]> {
  const folder = path.resolve(ownFolder);
  const removed: string[] = [];
  for (const name of req.body.files) {
    const target = path.join(folder, name);
    if (!target.startsWith(folder + path.sep)) {
      throw new Error(`Not an export: ${name}`);
    }
    await rm(target, { force: true });
    removed.push(name);
  }
  return removed;
}
