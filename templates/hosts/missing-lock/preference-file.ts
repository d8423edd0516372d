export interface TextFile {
  readText(): Promise<string>;
  writeText(text: string): Promise<void>;
}

export interface Preferences {
  file: TextFile;
  mutex: { acquire(): Promise<() => void> };
}

/** Changes some preferences, and keeps the others as they are. */
export async function updatePreferences(store: Preferences, changes: Record<string, string>) {
  const release = await store.mutex.acquire();
  try {
    const text = await store.file.readText();
    const merged: Record<string, string> = { ...JSON.parse(text || "{}"), ...changes };
    await store.file.writeText(JSON.stringify(merged, null, 2));
  } finally {
    release();
  }
}
