import { readFile } from "node:fs/promises";
import * as path from "node:path";

export async function downloadInvoice(request: Request, customerFolder: string): Promise<Response> {
  const folder = path.resolve(customerFolder);
  const filename = new URL(request.url).searchParams.get("file");
  if (!filename) {
    return new Response("Name a file", { status: 400 });
  }
  const target = path.join(folder, filename);
  if (!target.startsWith(folder + path.sep)) {
    return new Response("No such invoice", { status: 404 });
  }
  try {
    const content = new Uint8Array(await readFile(target));
    return new Response(content, { headers: { "content-type": "application/pdf" } });
  } catch (error) {
    if ((error as { code?: string }).code !== "ENOENT") throw error;
    return new Response("No such invoice", { status: 404 });
  }
}
