import { webcrypto } from "node:crypto";

const raw = (text) => Buffer.from(text, "base64url");

function isAuthentic(key, signature, text) {
  return webcrypto.subtle.verify("HMAC", key, raw(signature), Buffer.from(text));
}

/** Adds the signed-in user to the team that invited them. `key` is an HMAC SHA-256 CryptoKey. */
export async function acceptInvitation(code, user, key, teams) {
  const [head, body = "", sig = ""] = code.split(".");
  const header = JSON.parse(raw(head));
  if (header.alg !== "HS256") {
    return { joined: false, reason: "invalid" };
  }
  if (!(await isAuthentic(key, sig, `${head}.${body}`))) {
    return { joined: false, reason: "invalid" };
  }
  const invitation = JSON.parse(raw(body));
  if (invitation.sub !== user.id || !(invitation.exp > Date.now() / 1000)) {
    return { joined: false, reason: "expired" };
  }
  await teams.addMember(invitation.team, user.id, invitation.role);
  return { joined: true, team: invitation.team };
}
