type Environment = Record<string, string | undefined>;

/** The connection string for the reporting database. */
export function warehouseUrl(env: Environment, readOnly = true): string {
  const password = env["WAREHOUSE_PASSWORD"];
  if (!password) {
    throw new Error("Set WAREHOUSE_PASSWORD");
  }
  const url = new URL(`postgres://${env["WAREHOUSE_HOST"] ?? "warehouse.internal"}/reports`);
  url.username = "reporting";
  url.password = encodeURIComponent(password);
  url.searchParams.set("sslmode", "verify-full");
  url.searchParams.set("target_session_attrs", readOnly ? "any" : "read-write");
  return url.toString();
}
