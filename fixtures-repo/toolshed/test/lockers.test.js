import assert from "node:assert/strict";
import { LockerBank } from "../dist/lockers.js";
import { Mutex } from "../dist/mutex.js";
import { openingHours, Outbox } from "../dist/outbox.js";
import { test } from "./support.js";

const offline = async () => {
  throw new Error("offline");
};

test("tools go into free lockers and come out again", async () => {
  const bank = new LockerBank({ run: async (command) => (command === "WEIGH" ? "900,0" : "OK") }, 2);
  assert.deepEqual(await bank.audit(), []);
  assert.deepEqual([await bank.deposit("a"), await bank.deposit("b")], [1, 2]);
  await assert.rejects(bank.deposit("c"), { status: 409 });
  assert.deepEqual(await bank.audit(), ["b"]);
  assert.deepEqual([await bank.collect("a"), await bank.collect("a")], [true, false]);
  assert.equal(bank.mutex.held, false);
});

test("the bank is usable again after its controller fails", async () => {
  const bank = new LockerBank({ run: offline }, 2);
  bank.filled.set("a", 1);
  for (const call of [() => bank.deposit("b"), () => bank.collect("a"), () => bank.audit()]) {
    await assert.rejects(call, /offline/);
    assert.equal(bank.mutex.held, false);
  }
});

test("letters leave in batches", async () => {
  const outbox = new Outbox({ deliver: async () => {} });
  outbox.letters.push(...Array(30).fill({ to: "ann" }));
  assert.deepEqual([await outbox.flush(), await outbox.flush(), await outbox.flush()], [5, 0, 0]);
  assert.equal(outbox.mutex.held, false);
});

test("letters stay while the mail service is down", async () => {
  const outbox = new Outbox({ deliver: offline });
  outbox.letters.push({ to: "bo" }, { to: "ann" }, { to: "bo" });
  await assert.rejects(outbox.flush(), /offline/);
  assert.equal(outbox.mutex.held, false);
  assert.deepEqual(outbox.shutDown(), ["ann", "bo"]);
});

test("opening hours are looked up once, after any failure", async () => {
  const board = { mutex: new Mutex(), freshUntil: 0 };
  await assert.rejects(openingHours(board, { query: offline }), /offline/);
  assert.equal(board.mutex.held, false);
  const db = { query: async () => [{ day: "Sat", opens: 9, closes: 13 }] };
  assert.deepEqual(await openingHours(board, db), { Sat: "9-13" });
  assert.deepEqual(await openingHours(board, { query: offline }), { Sat: "9-13" });
  assert.equal(board.mutex.held, false);
});
