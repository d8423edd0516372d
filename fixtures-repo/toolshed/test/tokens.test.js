import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { readPaymentNotice } from "../dist/payments.js";
import * as tokens from "../dist/tokens.js";
import { test } from "./support.js";

const secret = randomUUID();
const rsa = generateKeyPairSync("rsa", { modulusLength: 1024 });
const edwards = generateKeyPairSync("ed25519");
const curve = generateKeyPairSync("ec", { namedCurve: "P-256" });

const now = Date.now() / 1000;
const CLAIMS = { sub: "ann", iss: "town", aud: "toolshed", iat: now, exp: now + 60 };

function token(alg, signer) {
  const text = [{ alg }, { ...CLAIMS, door: 4, duties: ["desk"] }]
    .map((section) => Buffer.from(JSON.stringify(section)).toString("base64url"))
    .join(".");
  return `${text}.${signer(Buffer.from(text)).toString("base64url")}`;
}

const KINDS = {
  HS256: {
    signer: (data) => createHmac("sha256", secret).update(data).digest(),
    read: (text) => tokens.readSession(text, secret),
    gives: "ann",
  },
  HS512: {
    signer: (data) => createHmac("sha512", secret).update(data).digest(),
    read: (text) => readPaymentNotice(text, { secret, merchant: "toolshed" }).memberId,
    gives: "ann",
  },
  RS256: {
    signer: (data) => sign("sha256", data, rsa.privateKey),
    read: (text) => tokens.readResidentToken(text, { name: "town", ...rsa }).memberId,
    gives: "ann",
  },
  EdDSA: {
    signer: (data) => sign(null, data, edwards.privateKey),
    read: (text) => tokens.readDoorReport(text, edwards.publicKey),
    gives: 4,
  },
  ES256: {
    signer: (data) => sign("sha256", data, { key: curve.privateKey, dsaEncoding: "ieee-p1363" }),
    read: (text) => tokens.readStaffCard(text, { name: "town", ...curve }),
    gives: ["desk"],
  },
};

for (const [alg, { signer, read, gives }] of Object.entries(KINDS)) {
  test(`a token signed with ${alg} is read, and a forged one is not`, () => {
    assert.deepEqual(read(token(alg, signer)), gives);
    assert.throws(() => read(token(alg, () => signer(Buffer.from("another text")))));
    assert.throws(() => read(token("none", () => Buffer.alloc(0))));
  });
}

test("a session lasts as long as it was issued for", () => {
  assert.equal(tokens.readSession(tokens.issueSession("ann", secret, 60), secret), "ann");
  assert.throws(() => tokens.readSession(tokens.issueSession("ann", secret, -1), secret), /again/);
});
