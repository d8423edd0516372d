import assert from "node:assert/strict";
import * as lending from "../dist/loans.js";
import * as pages from "../dist/pages.js";
import * as statistics from "../dist/statistics.js";
import { DAY, loan, test } from "./support.js";

const ANN = { name: "Ann", email: "ann@toolshed.internal", disabled: false };

test("an open loan can be renewed three times", () => {
  assert.deepEqual(lending.renew(loan(), 0), loan({ due: 17 * DAY, renewals: 1 }));
  assert.throws(() => lending.renew(loan({ renewals: 3 }), 0), /three times/);
  assert.throws(() => lending.renew(loan({ closed: true }), 0), /over/);
});

test("supporters borrow more, and suspended members nothing", () => {
  assert.equal(lending.allowance(ANN, [loan()]), 2);
  assert.equal(lending.allowance({ ...ANN, supporter: true }, [loan()]), 5);
  assert.throws(() => lending.allowance({ ...ANN, disabled: true }, []), { status: 403 });
});

test("late fees are lower with a concession", () => {
  assert.equal(lending.lateFee(loan(), ANN, 11.5 * DAY), 100);
  assert.equal(lending.lateFee(loan(), { ...ANN, concession: true }, 11.5 * DAY), 40);
});

test("reminders go to the borrowers of what is due soon", () => {
  assert.deepEqual(lending.dueSoon([loan()], 5 * DAY), []);
  assert.deepEqual(lending.dueSoon([loan()], 5 * DAY, { days: 5 }), [loan()]);
  assert.equal(lending.reminder(new Map([["ann", ANN]]), loan()).to, ANN.email);
  assert.throws(() => lending.reminder(new Map(), loan()), /has no borrower/);
});

test("a ticket leads to its loan, if there is one", () => {
  assert.deepEqual(lending.parseLoanNumber(" 2026 0042"), { year: 2026, serial: 42 });
  assert.equal(lending.parseLoanNumber("drill"), undefined);
  assert.equal(lending.describeLoan([loan()], "2026-0001", 12 * DAY), "Drill: 2 days late");
  assert.equal(lending.describeLoan([], "2026-0001", 0), "We have no such loan.");
});

test("statistics take in every day", () => {
  const days = [
    { date: "2026-01-30", lent: 2, returned: 1 },
    { date: "2026-01-31", lent: 0, returned: 0 },
    { date: "2026-02-01", lent: 1, returned: 0 },
    { date: "2026-02-02", lent: 5, returned: 3 },
  ];
  assert.deepEqual(statistics.toolsOut(days), [1, 1, 2, 4]);
  assert.equal(statistics.longestStreak(days), 2);
  assert.deepEqual(statistics.recentReturns(days, 5), ["2026-02-02", "2026-01-30"]);
  assert.equal(statistics.peakRatio(days), 2.5);
  assert.deepEqual(statistics.monthlyLoans(days), { "2026-01": 2, "2026-02": 6 });
});

test("pages show what they are given, as text", () => {
  const card = pages.toolCard({ id: 1, title: "<Saw>", deposit: 500 }, true).markup;
  assert.match(card, /&#60;Saw&#62;.*On the shelf, deposit 5.00/);
  const loans = [loan(), loan({ number: "2026-0002", title: "Axe" })];
  assert.equal(pages.loanList(loans, true).markup, "<ol><li>Axe</li><li>Drill</li></ol>");
  assert.match(pages.banner(ANN).markup, /Hello, Ann/);
  assert.match(pages.banner().markup, /Hello, neighbour/);
});
