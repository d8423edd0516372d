interface Connection {
  all(sql: string, params?: unknown[]): Promise<Record<string, unknown>[]>;
}

const PAGE_SIZE = 50;

export async function articlesByTag(request: Request, connection: Connection): Promise<Response> {
  const tag = new URL(request.url).searchParams.get("tag");
  if (!tag) {
    return new Response("Choose a tag", { status: 400 });
  }
  const rows = await connection.all(
    `SELECT a.slug, a.title
       FROM articles a JOIN tags t ON t.article_id = a.id
      WHERE a.published AND t.name = ?
      ORDER BY a.published_at DESC LIMIT 50`,
    [tag],
  );
  const body = JSON.stringify({ articles: rows, full: rows.length === PAGE_SIZE });
  return new Response(body, { headers: { "content-type": "application/json" } });
}
