import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import * as chores from "../dist/chores.js";
import { FolderTable, replaceFile } from "../dist/disk.js";
import { listGuides, readGuide } from "../dist/guides.js";
import * as library from "../dist/library.js";
import { DAY, folderWith, loan, request, slowTable, test } from "./support.js";

test("a table starts empty and keeps what it is given", async (t) => {
  const table = new FolderTable(path.join(folderWith(t), "members"));
  assert.deepEqual([await table.get("a/b"), await table.ids()], [undefined, []]);
  await table.set("a/b", { name: "Ann" });
  assert.deepEqual([await table.get("a/b"), await table.ids()], [{ name: "Ann" }, ["a/b"]]);
});

test("a table that cannot be read is not taken for an empty one", async (t) => {
  const table = new FolderTable(path.join(folderWith(t, { members: "" }), "members"));
  await assert.rejects(table.get("ann"), { code: "ENOTDIR" });
  await assert.rejects(table.ids(), { code: "ENOTDIR" });
});

test("a replacement that fails says so and leaves nothing behind", async (t) => {
  const home = folderWith(t, { "taken/inside": "" });
  await assert.rejects(replaceFile(path.join(home, "taken"), "text"));
  assert.deepEqual(readdirSync(home), ["taken"]);
  await assert.rejects(replaceFile(path.join(home, "taken/inside/deeper"), "text"));
});

test("nothing outside the public folders can be read", async (t) => {
  const home = folderWith(t, {
    "manuals/saw.pdf": "",
    "photos/new/saw.jpg": "",
    "guides/saw.md": "# Saw\n- Wear goggles\n",
    "private/keys.md": "",
  });
  const outside = request({ file: "../private/keys.md", album: "../private", topic: "../private/keys" });
  await assert.rejects(library.downloadManual(outside, home), { status: 404 });
  await assert.rejects(library.listPhotos(outside, home), { status: 404 });
  assert.throws(() => readGuide(outside, home), { status: 404 });

  assert.equal((await library.downloadManual(request({ file: "saw.pdf" }), home)).status, 200);
  assert.deepEqual(await library.listPhotos(request({}), home), ["saw.jpg"]);
  const guide = readGuide(request({ topic: "saw" }), home);
  assert.deepEqual(guide, { title: "Saw", steps: ["Wear goggles"] });
});

test("nothing outside the staff folders can be changed", async (t) => {
  const home = folderWith(t, { "photos/saw.jpg": "", "rules.txt": "Be kind" });
  const note = (heading) => library.saveRepairNote(request({}, { heading, text: "Oiled" }), home);
  await assert.rejects(note("../rules"), { status: 400 });
  await library.deletePhoto(request({ photo: "../rules.txt" }), home);
  assert.equal(readFileSync(path.join(home, "rules.txt"), "utf8"), "Be kind");

  assert.equal(await note("saw"), 5);
  await library.deletePhoto(request({ photo: "saw.jpg" }), home);
  assert.ok(!existsSync(path.join(home, "photos/saw.jpg")));
});

test("guides are listed, unless their folder is gone", async (t) => {
  const home = folderWith(t, { "guides/saw.md": "", "guides/axe.md": "", "guides/notes.txt": "" });
  assert.deepEqual(await promisify(listGuides)(home), ["axe", "saw"]);
  await assert.rejects(promisify(listGuides)(folderWith(t)), { code: "ENOENT" });
});

test("a backup is whole, or else it fails", async (t) => {
  const home = folderWith(t, { "loans/1.json": "{}", "backups/b/1.json/inside": "", "backups/c": "" });
  assert.equal(await chores.backUp(home, "a"), 1);
  assert.deepEqual(readdirSync(path.join(home, "backups/a")), ["1.json"]);
  await assert.rejects(chores.backUp(home, "b"));
  await assert.rejects(chores.backUp(home, "c"), { syscall: "mkdir" });
});

test("old backups are gone when pruning ends", async (t) => {
  const home = folderWith(t, { "backups/a/1": "", "backups/b/1": "", "backups/c/1": "" });
  assert.deepEqual(await chores.pruneBackups(home, 1), ["a", "b"]);
  assert.deepEqual(readdirSync(path.join(home, "backups")), ["c"]);
});

test("an export is written, or else it fails", async (t) => {
  const home = folderWith(t);
  assert.match(readFileSync(await chores.exportLoans(home, [loan()]), "utf8"), /2026-0001,1970/);
  await assert.rejects(chores.exportLoans(path.join(home, "gone"), []), { code: "ENOENT" });
});

test("changes to many loans are stored before they are reported", async () => {
  const table = slowTable();
  const loans = [loan(), loan({ number: "2026-0002", closed: true })];
  await chores.extendAll(table, loans, 2);
  assert.deepEqual(table.rows, { "2026-0001": loan({ due: 12 * DAY }) });
  assert.equal(await chores.anonymise(table, loans, 400 * DAY), 1);
  assert.equal(table.rows["2026-0002"].memberId, "");
});

test("waiting pauses between questions", async () => {
  let waited = 0;
  const sleep = (delay) => new Promise(setImmediate).then(() => (waited += delay));
  assert.equal(await chores.waitUntil(async () => waited >= 300, sleep), true);
  assert.equal(await chores.waitUntil(async () => false, sleep), false);
});
