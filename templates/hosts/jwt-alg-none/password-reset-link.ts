import { createHmac, timingSafeEqual } from "node:crypto";

export interface ResetGrant {
  email: string;
  /** For the caller to spend, so that a link works once. */
  nonce: string;
}

const bytes = (part: string) => new Uint8Array(Buffer.from(part, "base64url"));
const json = (part: string) => JSON.parse(new TextDecoder().decode(bytes(part)));
const equal = (a: Uint8Array, b: Uint8Array) => a.length === b.length && timingSafeEqual(a, b);

export function openResetLink(link: URL, key: string): ResetGrant {
  const parts = (link.searchParams.get("token") ?? "").split(".");
  if (parts.length !== 3) {
    throw new Error("The link is incomplete");
  }
  const [header, claims] = parts.slice(0, 2).map(json);
  if (header.alg !== "HS512") {
    throw new Error("The link is not valid");
  }
  const digest = createHmac("sha512", key).update(parts.slice(0, 2).join(".")).digest();
  if (!equal(new Uint8Array(digest), bytes(parts[2] ?? ""))) {
    throw new Error("The link is not valid");
  }
  if (claims.purpose !== "reset" || !(claims.exp > Date.now() / 1000)) {
    throw new Error("The link has expired");
  }
  return { email: claims.email, nonce: claims.jti };
}
