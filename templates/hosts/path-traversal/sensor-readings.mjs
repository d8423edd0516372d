import { appendFile } from "node:fs/promises";
import path from "node:path";

/** Adds a reading to its sensor's series, in the folder of the site that sent it. */
export async function recordReading(request, siteFolder) {
  const { sensor, value } = await request.json();
  if (typeof sensor !== "string" || !Number.isFinite(value)) {
    return new Response("A reading needs a sensor and a value", { status: 422 });
  }
  const folder = path.resolve(siteFolder);
  const filename = `${sensor}.csv`;
  const seriesPath = path.join(folder, filename);
  if (!seriesPath.startsWith(folder + path.sep)) {
    return new Response("Unknown sensor", { status: 422 });
  }
  await appendFile(seriesPath, `${Date.now()},${value}\n`);
  return new Response(null, { status: 204 });
}
