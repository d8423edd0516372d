import assert from "node:assert/strict";
import { nextLoanNumber, Waitlists, Wallets } from "../dist/accounts.js";
import { Mutex } from "../dist/mutex.js";
import { slowTable, test } from "./support.js";

test("payments that arrive together all count, and each counts once", async () => {
  const wallets = new Wallets(slowTable());
  const totals = await Promise.all(["a", "b", "a"].map((it) => wallets.topUp("ann", 100, it)));
  assert.deepEqual(totals, [100, 200, 200]);
});

test("two fees cannot spend the same money", async () => {
  const wallets = new Wallets(slowTable({ ann: { cents: 100, payments: [] } }));
  const owed = await Promise.all([wallets.charge("ann", 80), wallets.charge("ann", 80)]);
  assert.deepEqual(owed, [0, 60]);
});

test("a waitlist keeps its order under a rush", async () => {
  const lists = new Waitlists(slowTable());
  assert.deepEqual(await Promise.all([lists.join("7", "ann"), lists.join("7", "bo")]), [1, 2]);
  assert.deepEqual(await Promise.all([lists.callNext("7"), lists.callNext("7")]), ["ann", "bo"]);
});

test("loan numbers do not repeat", async () => {
  const [mutex, counters] = [new Mutex(), slowTable()];
  const numbers = await Promise.all([1, 2].map(() => nextLoanNumber(mutex, counters, "2026")));
  assert.deepEqual(numbers, ["2026-0001", "2026-0002"]);
});

test("disk trouble is reported, and holds nobody else up", async () => {
  for (const method of ["get", "set"]) {
    const table = slowTable({}, method);
    const [wallets, lists, mutex] = [new Wallets(table), new Waitlists(table), new Mutex()];
    const calls = [
      () => wallets.topUp("ann", 1, "a"),
      () => wallets.charge("ann", 1),
      () => lists.join("7", "ann"),
      () => lists.callNext("7"),
      () => nextLoanNumber(mutex, table, "2026"),
    ];
    for (const call of calls) {
      await assert.rejects(call, /disk trouble/);
      assert.ok(!wallets.mutex.held && !lists.mutex.held && !mutex.held);
    }
  }
});
