import { createHmac, timingSafeEqual } from "node:crypto";

export class ScopeReader {
  private readonly secret: string;

  constructor(secret: string) {
    this.secret = secret;
  }

  /** What an access token allows. Throws if it is not one of ours. */
  scopesOf(token: string): Set<string> {
    const [head = "", payload = "", mac = ""] = token.split(".");
    const header = JSON.parse(Buffer.from(head, "base64url").toString());
    if (header.alg !== "HS384") {
      throw new Error("Unsupported token");
    }
    if (!this.isSigned(`${head}.${payload}`, mac)) {
      throw new Error("Invalid token");
    }
    const claims = JSON.parse(Buffer.from(payload, "base64url").toString());
    const active = claims.exp > Date.now() / 1000;
    return new Set<string>(active && claims.scope ? claims.scope.split(" ") : []);
  }

  private isSigned(text: string, mac: string): boolean {
    const expected = new Uint8Array(createHmac("sha384", this.secret).update(text).digest());
    const actual = new Uint8Array(Buffer.from(mac, "base64url"));
    return actual.length === expected.length && timingSafeEqual(actual, expected);
  }
}
