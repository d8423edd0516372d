import { createHmac, timingSafeEqual } from "node:crypto";

function decode(part: string) {
  return JSON.parse(Buffer.from(part, "base64url").toString("utf8"));
}

function safeEqual(left: string, right: string): boolean {
  const [a, b] = [new TextEncoder().encode(left), new TextEncoder().encode(right)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** The id of the user that a session cookie was issued to. Throws if it is not valid. */
export function sessionUser(cookie: string, secret: string): string {
  const [head = "", body = "", signature = ""] = cookie.split(".");
  const header = decode(head);
  if (header.alg !== "HS256") {
    throw new Error("Unsupported session format");
  }
  const expected = createHmac("sha256", secret).update(`${head}.${body}`).digest("base64url");
  if (!safeEqual(signature, expected)) {
    throw new Error("Invalid session");
  }
  const claims = decode(body);
  if (typeof claims.sub !== "string" || !(claims.exp > Date.now() / 1000)) {
    throw new Error("The session has ended");
  }
  return claims.sub;
}
