const RESERVED = new Set(["admin", "help", "root", "support"]);

interface Pool {
  query(sql: string, values?: string[]): Promise<{ rowCount: number }>;
}

export type Availability = "free" | "taken" | "reserved";

/** Answers the sign-up form as the visitor types. */
export async function availability(req: { query: { handle?: string } }, pool: Pool) {
  const handle = (req.query.handle ?? "").trim().toLowerCase();
  let status: Availability = "reserved";
  if (handle && !RESERVED.has(handle)) {
    const found = await pool.query("SELECT 1 FROM profiles WHERE handle = $1", [handle]);
    status = found.rowCount > 0 ? "taken" : "free";
  }
  return { handle, status };
}
