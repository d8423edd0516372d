import { open } from "node:fs/promises";
import path from "node:path";

const DATASETS = path.resolve("public", "datasets");
const PREVIEW_BYTES = 4096;

export async function previewDataset(req) {
  const datasetPath = path.join(DATASETS, req.params.dataset);
  if (!datasetPath.startsWith(DATASETS + path.sep)) {
    throw new RangeError("No such dataset");
  }
  const handle = await open(datasetPath, "r");
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(PREVIEW_BYTES));
    const { size } = await handle.stat();
    return { text: buffer.toString("utf8", 0, bytesRead), truncated: size > bytesRead };
  } finally {
    await handle.close();
  }
}
