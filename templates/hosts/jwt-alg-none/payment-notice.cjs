"use strict";

const { createHmac, timingSafeEqual } = require("node:crypto");

function signedWith(secret, text, signature) {
  const expected = createHmac("sha512", secret).update(text).digest();
  const actual = Buffer.from(signature, "base64url");
  return expected.length === actual.length && timingSafeEqual(expected, actual);
}

/** Marks an order as paid. The gateway may send a notice twice, and `markPaid` allows for that. */
async function receiveNotice(notice, secret, orders) {
  const [head, content = "", mac = ""] = String(notice).split(".");
  const header = JSON.parse(Buffer.from(head, "base64url"));
  if (header.alg !== "HS512") {
    return 400;
  }
  if (!signedWith(secret, `${head}.${content}`, mac)) {
    return 401;
  }
  const payment = JSON.parse(Buffer.from(content, "base64url"));
  if (payment.state === "settled") {
    await orders.markPaid(payment.order, payment.amount, payment.jti);
  }
  return 204;
}

module.exports = { receiveNotice };
