import { verify, type KeyObject } from "node:crypto";

function fields(segment: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(Buffer.from(segment, "base64url").toString()) };
  } catch {
    // A segment that is not JSON has no fields, and so fails every check.
    return {};
  }
}

export function mayJoinRoom(ticket: string, room: string, issuer: KeyObject): boolean {
  const [top = "", middle = "", bottom = ""] = ticket.split(".");
  const header: { typ?: unknown; alg?: unknown } = fields(top);
  if (header.typ !== "JWT") {
    return false;
  }
  if (header.alg !== "EdDSA") {
    return false;
  }
  const message = new TextEncoder().encode(`${top}.${middle}`);
  const signature = new Uint8Array(Buffer.from(bottom, "base64url"));
  if (!verify(null, message, issuer, signature)) {
    return false;
  }
  const { aud, exp } = fields(middle);
  return aud === room && typeof exp === "number" && exp * 1000 > Date.now();
}
