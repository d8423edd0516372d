export interface MailSettings {
  host: string;
  port: number;
  auth: { user: string; pass: string };
}

export function mailSettings(env: Record<string, string | undefined>): MailSettings {
  const host = env["SMTP_HOST"] ?? "localhost";
  const port = Number(env["SMTP_PORT"] ?? 587);
  if (!Number.isInteger(port) || port < 1 || port > 65535) {
    throw new Error("SMTP_PORT must be a port number");
  }
  const user = env["SMTP_USER"] ?? "notifications";
  const pass = env["SMTP_PASSWORD"];
  if (!pass) {
    throw new Error("SMTP_PASSWORD is not set");
  }
  return { host, port, auth: { user, pass } };
}
