import { createPublicKey, verify } from "node:crypto";

export class FeatureGrants {
  #key;

  constructor(publicKeyPem) {
    this.#key = createPublicKey(publicKeyPem);
  }

  /** The paid features that a grant turns on for a tenant. */
  featuresFor(tenant, grant) {
    const [header, claims, signature] = grant.split(".").map((it) => Buffer.from(it, "base64url"));
    const envelope = JSON.parse(header);
    if (envelope.alg !== "EdDSA") {
      throw new TypeError("Unsupported grant");
    }
    const content = Buffer.from(grant.slice(0, grant.lastIndexOf(".")));
    if (!verify(null, content, this.#key, signature)) {
      throw new TypeError("The grant was not issued by us");
    }
    const { sub, exp, features } = JSON.parse(claims);
    return sub === tenant && exp * 1000 > Date.now() ? features : [];
  }
}
