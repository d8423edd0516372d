import { readdir } from "node:fs/promises";
import * as path from "node:path";

export interface AlbumListing {
  albums: string[];
  photos: string[];
}

export async function listAlbum(request: Request, library: string): Promise<AlbumListing | null> {
  const root = path.resolve(library);
  const albumName = new URL(request.url).searchParams.get("album") || "recent";
  const folder = path.join(root, albumName);
  if (!folder.startsWith(root + path.sep)) {
    return null;
  }
  const entries = await readdir(folder, { withFileTypes: true });
  return {
    albums: entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name),
    photos: entries.filter((entry) => entry.isFile()).map((entry) => entry.name),
  };
}
