const TIMEOUT_MS = 10_000;

/** Fetches a page of our own site once. The semaphore caps the requests in flight. */
export async function visit(crawl, url) {
  await crawl.semaphore.acquire();
  try {
    if (crawl.seen.has(url)) {
      return;
    }
    crawl.seen.add(url);
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const text = await response.text();
    crawl.pages.push({ url, status: response.status, characters: text.length });
  } finally {
    crawl.semaphore.release();
  }
}
