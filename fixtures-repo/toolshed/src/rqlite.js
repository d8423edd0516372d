/** A client for rqlite, which is SQLite behind HTTP. */
export function connect(settings, send = fetch) {
  return {
    async query(sql, values = []) {
      const response = await send(`${settings.endpoint}/db/request?associative`, {
        method: "POST",
        headers: { authorization: settings.authorization, "content-type": "application/json" },
        body: JSON.stringify([[sql, ...values]]),
      });
      if (!response.ok) {
        throw new Error(`The database answered ${response.status}`);
      }
      const [result] = (await response.json()).results;
      if (result.error) {
        throw new Error(result.error);
      }
      return result.rows ?? [];
    },
  };
}
