/** Rebuilds the index if any document has changed, and says whether it did. */
export async function refreshIndex(catalogue, buildIndex) {
  await catalogue.rebuildLock.lock();
  try {
    if (catalogue.indexedVersion === catalogue.version) {
      return false;
    }
    const version = catalogue.version;
    const documents = [...catalogue.documents.values()];
    catalogue.index = await buildIndex(documents);
    catalogue.indexedVersion = version;
    return true;
  } finally {
    catalogue.rebuildLock.unlock();
  }
}
