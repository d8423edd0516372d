import { mkdir, rename } from "node:fs/promises";
import path from "node:path";
import { randomUUID } from "node:crypto";

/** Moves a note out of the member's notebook, and returns the id that restores it. */
export async function archiveNote(req, notebook, archive) {
  const folder = path.resolve(notebook);
  const noteName = String(req.body.note);
  const source = path.join(folder, noteName);
  if (!source.startsWith(folder + path.sep)) {
    throw new Error("No such note");
  }
  const id = randomUUID();
  await mkdir(archive, { recursive: true });
  await rename(source, path.join(archive, id));
  return { id, note: noteName, archivedAt: new Date().toISOString() };
}
