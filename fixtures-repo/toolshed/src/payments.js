import { createHmac } from "node:crypto";
import { Refusal } from "./errors.js";
import { decodeJson, safeEqual } from "./tokens.js";

export function gatewaySettings(env) {
  const accountName = env.GATEWAY_ACCOUNT || "toolshed";
  const key = env.GATEWAY_SIGNING_KEY || "";
  if (key === "") {
    throw new Error("Payments cannot be checked without GATEWAY_SIGNING_KEY");
  }
  const targetUrl = new URL(env.GATEWAY_URL || "https://pay.internal/checkout");
  targetUrl.searchParams.set("merchant", accountName);
  return { merchant: accountName, secret: key, checkout: targetUrl.href };
}

/** What the gateway tells us once someone has paid. */
export function readPaymentNotice(notice, gateway) {
  const [head, body = "", signature = ""] = notice.split(".");
  const header = decodeJson(head);
  if (header.alg !== "HS512") {
    throw new Refusal(400, "Unsupported notice");
  }
  const expected = createHmac("sha512", gateway.secret).update(`${head}.${body}`).digest();
  if (!safeEqual(expected, Buffer.from(signature, "base64url"))) {
    throw new Refusal(401, "The notice is not from the gateway");
  }
  const record = decodeJson(body);
  if (record.aud !== gateway.merchant || !(record.exp > Date.now() / 1000)) {
    throw new Refusal(400, "The notice is old, or for another merchant");
  }
  return { reference: record.jti, memberId: record.sub, cents: record.cents };
}
