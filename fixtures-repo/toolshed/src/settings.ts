type Environment = Record<string, string | undefined>;

export function databaseSettings(env: Environment) {
  const targetAddress = env.RQLITE_URL ?? "http://127.0.0.1:4001";
  const user = env.RQLITE_USER ?? "toolshed";
  const password = env.RQLITE_PASSWORD;
  if (!password) {
    throw new Error("RQLITE_PASSWORD is not set");
  }
  const encoded = Buffer.from(`${user}:${password}`).toString("base64");
  return { endpoint: targetAddress, authorization: `Basic ${encoded}` };
}

export function sessionSettings(env: Environment) {
  const key = env.SESSION_SECRET ?? "";
  if (key.length < 16) {
    throw new Error("SESSION_SECRET needs 16 characters or more");
  }
  const parsedDuration = Number(env.SESSION_HOURS ?? 12);
  if (!(parsedDuration > 0)) {
    throw new Error("SESSION_HOURS must be a positive number");
  }
  const totalSeconds = Math.round(parsedDuration * 3600);
  return { secret: key, seconds: totalSeconds };
}

export function mailSettings(env: Environment) {
  const targetUrl = new URL(env.MAIL_URL ?? "https://mail.internal/v1/send");
  if (targetUrl.protocol !== "https:") {
    throw new Error("MAIL_URL must use https");
  }
  const key = env.MAIL_API_KEY ?? "";
  if (!key) {
    throw new Error("Reminders cannot be sent without MAIL_API_KEY");
  }
  const senderName = env.MAIL_SENDER ?? "The Toolshed";
  return { endpoint: targetUrl.href, authorization: `Bearer ${key}`, sender: senderName };
}

/** Undefined for a shed that has no lockers. */
export function lockerSettings(env: Environment) {
  const targetAddress = env.LOCKER_URL;
  if (targetAddress === undefined) {
    return undefined;
  }
  const parsedCount = Number(env.LOCKER_DOORS ?? 8);
  if (!Number.isInteger(parsedCount) || parsedCount < 1) {
    throw new Error("LOCKER_DOORS must be a whole number above zero");
  }
  const key = env.LOCKER_TOKEN;
  if (!key) {
    throw new Error("LOCKER_URL is set, so LOCKER_TOKEN must be too");
  }
  return { endpoint: targetAddress, authorization: `Token ${key}`, doors: parsedCount };
}
