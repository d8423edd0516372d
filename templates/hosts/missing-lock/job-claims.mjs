/** Hands the oldest waiting job to a worker, or null if there is none. */
export async function claimJob(board, worker) {
  await board.lock.acquire();
  try {
    const pending = await board.jobs.findOldest({ state: "waiting" });
    if (!pending) {
      return null;
    }
    const updated = { ...pending, state: "running", worker, startedAt: Date.now() };
    await board.jobs.save(updated);
    return updated;
  } finally {
    board.lock.release();
  }
}
