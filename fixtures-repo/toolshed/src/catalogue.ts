import { Refusal } from "./errors.js";

export interface Database {
  query<Row>(sql: string, values?: (string | number)[]): Promise<Row[]>;
}

export interface Tool {
  id: number;
  title: string;
  shelf: string;
  deposit: number;
}

export async function searchTools(db: Database, request: Request): Promise<Map<string, Tool[]>> {
  const text = new URL(request.url).searchParams.get("q") ?? "";
  const rows = await db.query<Tool>(
    "SELECT id, title, shelf, deposit FROM tools WHERE title LIKE ? ORDER BY title",
    [`%${text}%`],
  );
  const groups = new Map<string, Tool[]>();
  for (const row of rows) {
    groups.set(row.shelf, [...(groups.get(row.shelf) ?? []), row]);
  }
  return groups;
}

/** Completes what a visitor has typed so far. */
export async function suggestBrands(db: Database, typed: string): Promise<string[]> {
  const records = await db.query<{ brand: string }>(
    "SELECT brand FROM tools WHERE brand LIKE ? LIMIT 50",
    [`${typed}%`],
  );
  const cleanedNames = records.map((it) => it.brand.trim());
  const candidates = [...new Set(cleanedNames)];
  return candidates.sort().slice(0, 8);
}

/** The barcode comes from a scanner, or from the keyboard when a sticker is worn. */
export async function toolByBarcode(db: Database, barcode: string): Promise<Tool> {
  const results = await db.query<Tool>(
    "SELECT id, title, shelf, deposit FROM tools WHERE barcode = ?",
    [barcode],
  );
  const count = results.length;
  if (count !== 1) {
    const reason = count === 0 ? "No tool has" : `${count} tools have`;
    throw new Refusal(404, `${reason} this barcode`);
  }
  return results[0];
}

export async function shelfValue(db: Database, request: Request) {
  const name = new URL(request.url).searchParams.get("shelf") ?? "A";
  const rows = await db.query<Pick<Tool, "deposit">>(
    "SELECT deposit FROM tools WHERE retired = 0 AND shelf = ?",
    [name],
  );
  const total = rows.reduce((sum, it) => sum + it.deposit, 0);
  return { shelf: name, tools: rows.length, cents: total };
}

/** Takes the signed-in borrower's wish off the list, and describes what happened. */
export async function withdrawWish(db: Database, memberId: string, wish: string): Promise<string> {
  const removed = await db.query<{ votes: number }>(
    "DELETE FROM wishes WHERE member_id = ? AND title = ? RETURNING votes",
    [memberId, wish],
  );
  if (removed.length === 0) {
    throw new Refusal(404, "You have made no such wish");
  }
  const count = removed.reduce((sum, it) => sum + it.votes, 0);
  const message = `Withdrawn, with ${count} votes`;
  return message;
}
