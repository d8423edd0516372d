import { readdir, readFile, rm } from "node:fs/promises";
import * as path from "node:path";
import { replaceFile } from "./disk.js";
import { Refusal } from "./errors.js";

const MAX_NOTE_CHARACTERS = 4000;

export async function downloadManual(request: Request, home: string): Promise<Response> {
  const folder = path.resolve(home, "manuals");
  const filename = new URL(request.url).searchParams.get("file") ?? "";
  const source = path.join(folder, filename);
  if (!source.startsWith(folder + path.sep)) {
    throw new Refusal(404, "No such manual");
  }
  const content = await readFile(source);
  return new Response(content, { headers: { "content-type": "application/pdf" } });
}

export async function listPhotos(request: Request, home: string): Promise<string[]> {
  const root = path.resolve(home, "photos");
  const name = new URL(request.url).searchParams.get("album") ?? "new";
  const folder = path.join(root, name);
  if (!folder.startsWith(root + path.sep)) {
    throw new Refusal(404, "No such album");
  }
  const entries = await readdir(folder);
  return entries.filter((it) => path.extname(it) === ".jpg").sort();
}

/** Staff write down what they did to a tool, under a heading of their choice. */
export async function saveRepairNote(request: Request, home: string): Promise<number> {
  const data = await request.json();
  const text = String(data.text).slice(0, MAX_NOTE_CHARACTERS);
  const folder = path.resolve(home, "repairs");
  const filename = `${data.heading}.txt`;
  const target = path.join(folder, filename);
  if (!target.startsWith(folder + path.sep)) {
    throw new Refusal(400, "Choose another heading");
  }
  await replaceFile(target, text);
  return text.length;
}

/** The router lets only desk staff through to this. */
export async function deletePhoto(request: Request, home: string): Promise<Response> {
  const url = new URL(request.url);
  const name = url.searchParams.get("photo") ?? "";
  const folder = path.resolve(home, "photos");
  const target = path.join(folder, name);
  if (!target.startsWith(folder + path.sep)) {
    return new Response("No such photo", { status: 404 });
  }
  await rm(target, { force: true });
  return new Response(null, { status: 204 });
}
