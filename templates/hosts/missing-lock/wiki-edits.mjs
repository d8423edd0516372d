export class EditConflict extends Error {}

/** Saves an edit, unless someone else has saved one since `baseVersion`. */
export async function saveEdit(wiki, title, text, baseVersion) {
  await wiki.writeLock.acquire();
  try {
    const latest = await wiki.pages.read(title);
    const version = latest ? latest.version : 0;
    if (version !== baseVersion) {
      throw new EditConflict(`${title} is now at version ${version}`);
    }
    await wiki.pages.write(title, { text, version: version + 1 });
    return version + 1;
  } finally {
    wiki.writeLock.release();
  }
}
