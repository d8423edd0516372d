export interface Bucket {
  name: string;
  region: string;
  credentials: { keyId: string; secret: string };
}

/** Where nightly backups go, or undefined if they are turned off. */
export function backupBucket(env: Record<string, string | undefined>): Bucket | undefined {
  const name = env["BACKUP_BUCKET"];
  if (!name) {
    return undefined;
  }
  const keyId = env["BACKUP_KEY_ID"] ?? "backup-writer";
  const secret = env["BACKUP_SECRET_KEY"];
  if (!secret) {
    throw new Error("BACKUP_BUCKET needs BACKUP_SECRET_KEY");
  }
  return { name, region: env["BACKUP_REGION"] ?? "eu-west-1", credentials: { keyId, secret } };
}
