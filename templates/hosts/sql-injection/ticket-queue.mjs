export class TicketQueue {
  constructor(client) {
    this.client = client;
  }

  /** The open tickets of the caller's organisation that carry a label. */
  async withLabel(req) {
    const label = String(req.query.label ?? "inbox");
    const { rows } = await this.client.query(
      `SELECT id, subject, opened_at FROM tickets
        WHERE org_id = $1 AND closed_at IS NULL AND label = $2
        ORDER BY opened_at LIMIT 100`,
      [req.user.orgId, label],
    );
    return rows.map((row) => ({ id: row.id, subject: row.subject, openedAt: row.opened_at }));
  }
}
