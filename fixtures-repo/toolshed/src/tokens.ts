import { createHmac, timingSafeEqual, verify } from "node:crypto";
import { Refusal } from "./errors.js";

export interface Issuer {
  name: string;
  publicKey: string;
}

export function decodeJson(section: string) {
  try {
    return { ...JSON.parse(Buffer.from(section, "base64url").toString()) };
  } catch {
    throw new Refusal(401, "Malformed token");
  }
}

export function safeEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && timingSafeEqual(a, b);
}

export function issueSession(memberId: string, secret: string, seconds: number): string {
  const unsigned = [{ alg: "HS256" }, { sub: memberId, exp: Date.now() / 1000 + seconds }]
    .map((section) => Buffer.from(JSON.stringify(section)).toString("base64url"))
    .join(".");
  const mac = createHmac("sha256", secret).update(unsigned).digest();
  return `${unsigned}.${mac.toString("base64url")}`;
}

/** Who is signed in. */
export function readSession(token: string, secret: string): string {
  const [head, payload = "", signature = ""] = token.split(".");
  const header = decodeJson(head);
  if (header.alg !== "HS256") {
    throw new Refusal(401, "Please sign in");
  }
  const digest = createHmac("sha256", secret).update(`${head}.${payload}`).digest();
  if (!safeEqual(Buffer.from(signature, "base64url"), digest)) {
    throw new Refusal(401, "Please sign in");
  }
  const claims = decodeJson(payload);
  if (!(claims.exp > Date.now() / 1000)) {
    throw new Refusal(401, "Please sign in again");
  }
  return claims.sub;
}

/** Residents sign in through the council, which vouches for where they live. */
export function readResidentToken(token: string, council: Issuer) {
  const parts = token.split(".");
  if (parts.length !== 3) {
    throw new Refusal(401, "Malformed token");
  }
  const [header, claims] = parts.slice(0, 2).map(decodeJson);
  if (header.alg !== "RS256") {
    throw new Refusal(401, "Unexpected algorithm");
  }
  const data = Buffer.from(`${parts[0]}.${parts[1]}`);
  const signature = Buffer.from(parts[2], "base64url");
  if (!verify("sha256", data, council.publicKey, signature)) {
    throw new Refusal(401, "The council did not issue this token");
  }
  const active = claims.exp * 1000 > Date.now();
  if (!active || claims.iss !== council.name || claims.aud !== "toolshed") {
    throw new Refusal(401, "The token is not valid here");
  }
  return { memberId: String(claims.sub), postcode: String(claims.postcode) };
}

/** The locker bank reports each door that is shut, within a minute. */
export function readDoorReport(report: string, bankKey: string): number {
  const [head, body = "", signature = ""] = report.trim().split(".");
  const header = decodeJson(head);
  if (header.alg !== "EdDSA") {
    throw new Refusal(400, "The locker bank needs newer firmware");
  }
  const message = Buffer.from(`${head}.${body}`);
  const proof = Buffer.from(signature, "base64url");
  if (!verify(null, message, bankKey, proof)) {
    throw new Refusal(401, "Unknown locker bank");
  }
  const event = decodeJson(body);
  const elapsed = Date.now() / 1000 - event.iat;
  if (!(Math.abs(elapsed) <= 60)) {
    throw new Refusal(400, "The report is too old");
  }
  return Number(event.door);
}

/** What the holder of a staff card may do. */
export function readStaffCard(card: string, trust: Issuer): string[] {
  const [head, content = "", signature = ""] = card.split(".");
  const header = decodeJson(head);
  if (header.alg !== "ES256") {
    throw new Refusal(403, "Not a staff card");
  }
  const key = { key: trust.publicKey, dsaEncoding: "ieee-p1363" };
  const text = Buffer.from([head, content].join("."));
  if (!verify("sha256", text, key, Buffer.from(signature, "base64url"))) {
    throw new Refusal(403, "Not a staff card");
  }
  const claims = decodeJson(content);
  const current = claims.iss === trust.name && Date.now() < claims.exp * 1000;
  return current && Array.isArray(claims.duties) ? claims.duties : [];
}
