export interface KeyRing {
  /** False for an unknown key id too. */
  verify(keyId: string, data: string, signature: string): Promise<boolean>;
}

function section(encoded: string) {
  return JSON.parse(Buffer.from(encoded, "base64url").toString());
}

/** The name of the internal service that sent a request. Rejects if it cannot be told. */
export async function callingService(bearer: string, keys: KeyRing, self: string): Promise<string> {
  const [first = "", second = "", sig = ""] = bearer.replace(/^Bearer /, "").split(".");
  const header = section(first);
  if (header.alg !== "ES256") {
    throw new Error("Unexpected algorithm");
  }
  const data = `${first}.${second}`;
  if (!(await keys.verify(header.kid, data, sig))) {
    throw new Error("Unknown caller");
  }
  const claims = section(second);
  if (claims.aud !== self || !(Date.now() < claims.exp * 1000)) {
    throw new Error("The token is not for this call");
  }
  return String(claims.iss);
}
