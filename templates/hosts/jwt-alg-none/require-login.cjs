"use strict";

const crypto = require("node:crypto");

const unpack = (part) => JSON.parse(Buffer.from(part, "base64url").toString());

function equal(a, b) {
  return a.length === b.length && crypto.timingSafeEqual(a, b);
}

/** Throws unless the request carries a current access token. */
function authenticate(req, secret) {
  const token = (req.headers.authorization || "").replace(/^Bearer /, "");
  const [head, payload = "", signature = ""] = token.split(".");
  const header = unpack(head);
  if (header.alg !== "HS256") {
    throw new Error("Unauthorized");
  }
  const digest = crypto.createHmac("sha256", secret).update(`${head}.${payload}`).digest();
  if (!equal(digest, Buffer.from(signature, "base64url"))) {
    throw new Error("Unauthorized");
  }
  const { sub, role, exp } = unpack(payload);
  if (!(exp > Date.now() / 1000)) {
    throw new Error("Token expired");
  }
  req.user = { id: sub, role };
}

module.exports = { authenticate };
