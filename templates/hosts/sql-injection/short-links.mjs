const NOT_FOUND = "No such link";

/** Sends a visitor on to the address that an editor gave a short link. */
export async function followLink(req, res, pool) {
  const { slug } = req.params;
  const result = await pool.query(
    "UPDATE links SET visits = visits + 1 WHERE slug = $1 RETURNING destination",
    [slug],
  );
  if (result.rows.length === 0) {
    res.writeHead(404).end(NOT_FOUND);
    return;
  }
  const headers = { location: result.rows[0].destination, "cache-control": "no-store" };
  res.writeHead(302, headers).end();
}
