import { mkdir, writeFile } from "node:fs/promises";
import * as path from "node:path";

const MAX_CHARACTERS = 200_000;

export interface DraftRequest {
  params: { name: string };
  body: string;
}

/** Stores a draft in the signed-in author's folder, and returns its size. */
export async function saveDraft(request: DraftRequest, authorFolder: string): Promise<number> {
  const text = request.body;
  if (text.length > MAX_CHARACTERS) {
    throw new RangeError("The draft is too long");
  }
  const folder = path.resolve(authorFolder, "drafts");
  const target = path.join(folder, request.params.name);
  if (!target.startsWith(folder + path.sep)) {
    throw new RangeError("Invalid draft name");
  }
  await mkdir(path.dirname(target), { recursive: true });
  await writeFile(target, text, "utf8");
  return text.length;
}
