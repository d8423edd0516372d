import { verify } from "node:crypto";

function readPart(part) {
  return JSON.parse(Buffer.from(part, "base64url").toString("utf8"));
}

export function profileFromIdToken(idToken, provider, nonce) {
  const parts = idToken.split(".");
  if (parts.length !== 3) {
    throw new Error("Malformed ID token");
  }
  const header = readPart(parts[0]);
  if (header.alg !== "RS256") {
    throw new Error("Unexpected ID token algorithm");
  }
  const data = Buffer.from(`${parts[0]}.${parts[1]}`);
  const signature = Buffer.from(parts[2], "base64url");
  if (!verify("sha256", data, provider.publicKey, signature)) {
    throw new Error("The ID token is not from this provider");
  }
  const claims = readPart(parts[1]);
  const forUs = claims.iss === provider.issuer && claims.aud === provider.clientId;
  if (!forUs || !nonce || claims.nonce !== nonce || !(claims.exp * 1000 > Date.now())) {
    throw new Error("The ID token is not for this sign-in");
  }
  return { subject: claims.sub, name: claims.name };
}
