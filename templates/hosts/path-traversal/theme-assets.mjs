import { readFile } from "node:fs/promises";
import path from "node:path";

const THEMES = path.resolve("themes");
const TYPES = { ".css": "text/css", ".png": "image/png", ".woff2": "font/woff2" };

export async function sendThemeAsset(req, res) {
  const assetName = new URL(req.url, "http://localhost").searchParams.get("asset") ?? "";
  const assetPath = path.join(THEMES, assetName);
  if (!assetPath.startsWith(THEMES + path.sep)) {
    res.writeHead(404).end();
    return;
  }
  try {
    const content = await readFile(assetPath);
    const type = TYPES[path.extname(assetPath)] ?? "application/octet-stream";
    res.writeHead(200, { "content-type": type }).end(content);
  } catch (error) {
    const missing = error.code === "ENOENT" || error.code === "EISDIR";
    if (!missing) console.error(error);
    res.writeHead(missing ? 404 : 500).end();
  }
}
