import assert from "node:assert/strict";
import * as catalogue from "../dist/catalogue.js";
import { request, test } from "./support.js";

const SAW = { id: 1, title: "Joiner's saw", brand: "O'Neill", shelf: "Jo's", deposit: 500, votes: 2 };

/** Answers with the saw, but refuses what SQLite would not parse. */
const db = {
  async query(sql, values = []) {
    const code = sql.replace(/'[^']*'/g, "");
    if (code.includes("'")) throw new Error("unrecognized token");
    assert.equal(code.split("?").length - 1, values.length);
    return [SAW];
  },
};

test("searches take an apostrophe", async () => {
  const found = await catalogue.searchTools(db, request({ q: "Joiner's" }));
  assert.deepEqual([...found], [["Jo's", [SAW]]]);
  assert.deepEqual(await catalogue.suggestBrands(db, "O'N"), ["O'Neill"]);
});

test("a barcode names exactly one tool", async () => {
  assert.equal(await catalogue.toolByBarcode(db, "40'12"), SAW);
  await assert.rejects(catalogue.toolByBarcode({ query: async () => [] }, "1"), /No tool has/);
});

test("a shelf is worth its deposits", async () => {
  const value = await catalogue.shelfValue(db, request({ shelf: "Jo's" }));
  assert.deepEqual(value, { shelf: "Jo's", tools: 1, cents: 500 });
});

test("a wish can be withdrawn", async () => {
  assert.equal(await catalogue.withdrawWish(db, "ann", "Joiner's saw"), "Withdrawn, with 2 votes");
});
