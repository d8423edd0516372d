import { readFile } from "node:fs/promises";
import * as path from "node:path";

const TAIL_LINES = 200;

export interface LogRequest {
  query: { step?: string };
}

/** The last lines that one step of a build wrote. */
export async function tailStepLog(req: LogRequest, buildFolder: string): Promise<string[]> {
  const logFolder = path.resolve(buildFolder, "logs");
  const stepName = req.query.step ?? "main.log";
  const logPath = path.join(logFolder, stepName);
  if (!logPath.startsWith(logFolder + path.sep)) {
    throw new Error("Unknown step");
  }
  const text = await readFile(logPath, "utf8");
  return text.trimEnd().split("\n").slice(-TAIL_LINES);
}
