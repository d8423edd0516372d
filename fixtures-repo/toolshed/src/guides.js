import fs from "node:fs";
import path from "node:path";
import { Refusal } from "./errors.js";

/** A safety guide's title, and the steps that a borrower must tick off. */
export function readGuide(request, home) {
  const folder = path.resolve(home, "guides");
  const filename = `${new URL(request.url).searchParams.get("topic")}.md`;
  const source = path.join(folder, filename);
  if (!source.startsWith(folder + path.sep)) {
    throw new Refusal(404, "No such guide");
  }
  const [first, ...remaining] = fs.readFileSync(source, "utf8").split("\n");
  const items = remaining.filter((line) => line.startsWith("- ")).map((line) => line.slice(2));
  return { title: first.replace(/^# /, ""), steps: items };
}

/** Calls back with the topics that have a guide, in alphabetical order. */
export function listGuides(home, callback) {
  const sourceFolder = path.join(home, "guides");
  fs.readdir(sourceFolder, (error, entries) => {
    if (error) {
      return callback(error);
    }
    const documents = entries.filter((it) => it.endsWith(".md"));
    const cleanedNames = documents.map((it) => path.basename(it, ".md"));
    callback(null, cleanedNames.sort());
  });
}
