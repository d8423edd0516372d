import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";

const PAGES = path.resolve("content", "help");

export interface HelpPage {
  title: string;
  markdown: string;
}

export function helpPage(request: { query: Record<string, string | undefined> }): HelpPage | null {
  const { topic = "index" } = request.query;
  const filename = `${topic}.md`;
  const source = path.join(PAGES, filename);
  if (!source.startsWith(PAGES + path.sep)) {
    return null;
  }
  if (!existsSync(source)) {
    return null;
  }
  const markdown = readFileSync(source, "utf8");
  return { title: /^# (.+)$/m.exec(markdown)?.[1] ?? topic, markdown };
}
