"use strict";

async function castVote(polls, ballot) {
  const key = `poll:${ballot.poll}`;
  await polls.mutex.lock();
  try {
    const record = await polls.storage.load(key);
    if (!record || !Object.hasOwn(record.votes, ballot.choice)) {
      throw new RangeError("No such poll or choice");
    }
    if (!record.voters.includes(ballot.voter)) {
      const votes = { ...record.votes, [ballot.choice]: record.votes[ballot.choice] + 1 };
      await polls.storage.store(key, { votes, voters: [...record.voters, ballot.voter] });
    }
  } finally {
    polls.mutex.unlock();
  }
}

module.exports = { castVote };
