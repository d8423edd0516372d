export interface Subscriber {
  id: number;
  email: string;
  confirmed: boolean;
}

export interface Database {
  query<Row>(sql: string, values?: unknown[]): Promise<{ rows: Row[] }>;
}

export async function findSubscriber(db: Database, email: string): Promise<Subscriber | null> {
  if (!email.includes("@")) {
    return null;
  }
  const result = await db.query<Subscriber>(
    "SELECT id, email, confirmed FROM subscribers WHERE email = $1",
    [email],
  );
  return result.rows[0] ?? null;
}
