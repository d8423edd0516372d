import { createHmac } from "node:crypto";

/** The body and headers of a delivery, signed so that its receiver can tell it is ours. */
export function prepareDelivery(event, now = Date.now()) {
  const key = process.env.WEBHOOK_SIGNING_KEY;
  if (!key) {
    throw new Error("WEBHOOK_SIGNING_KEY is not configured");
  }
  const body = JSON.stringify(event);
  const timestamp = String(Math.floor(now / 1000));
  const signature = createHmac("sha256", key).update(`${timestamp}.${body}`).digest("hex");
  return {
    body,
    headers: { "content-type": "application/json", "x-sent-at": timestamp, "x-signature": signature },
  };
}
