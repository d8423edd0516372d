"use strict";

const MAX_RECENT = 10;

/** Puts a project at the top of the list that all windows share. */
async function rememberProject(storage, storageLock, folder) {
  const release = await storageLock.acquire();
  try {
    const existing = (await storage.getItem("recent")) ?? [];
    const remaining = existing.filter((entry) => entry !== folder);
    await storage.setItem("recent", [folder, ...remaining].slice(0, MAX_RECENT));
  } finally {
    release();
  }
}

module.exports = { rememberProject };
