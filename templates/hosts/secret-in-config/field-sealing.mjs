import { createCipheriv, randomBytes, scrypt } from "node:crypto";
import { promisify } from "node:util";

const deriveKey = promisify(scrypt);

/** Encrypts one value for storage. The result holds all that is needed to open it, bar the key. */
export async function sealField(text) {
  const passphrase = process.env.FIELD_ENCRYPTION_KEY ?? "";
  if (passphrase.length < 20) {
    throw new Error("FIELD_ENCRYPTION_KEY is missing or too short");
  }
  const salt = randomBytes(16);
  const iv = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", await deriveKey(passphrase, salt, 32), iv);
  const data = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return Buffer.concat([salt, iv, cipher.getAuthTag(), data]).toString("base64");
}
