import { createVerify, type KeyObject } from "node:crypto";

export interface Licence {
  customer: string;
  seats: number;
  exp: number;
}

const parse = (part: string) => JSON.parse(Buffer.from(part, "base64url").toString());

export function readLicence(text: string, vendorKey: KeyObject): Licence {
  const [head = "", payload = "", signature = ""] = text.trim().split(".");
  const header = parse(head);
  if (header.alg !== "RS256") {
    throw new Error("This licence is for another version");
  }
  const verifier = createVerify("RSA-SHA256").update(`${head}.${payload}`);
  if (!verifier.verify(vendorKey, signature, "base64url")) {
    throw new Error("This licence is not genuine");
  }
  const licence: Licence = parse(payload);
  if (!(licence.exp * 1000 > Date.now())) {
    throw new Error("This licence has expired");
  }
  return licence;
}
