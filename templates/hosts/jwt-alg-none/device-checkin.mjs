import { verify } from "node:crypto";

const MAX_AGE_SECONDS = 60;

/** The status that a device reports about itself. Throws if the report is not its own. */
export function readCheckIn(report, device) {
  const segments = report.split(".");
  const [header, status] = segments
    .slice(0, 2)
    .map((segment) => JSON.parse(Buffer.from(segment, "base64url")));
  if (header.alg !== "ES256") {
    throw new Error(`Device ${device.id} needs newer firmware`);
  }
  const key = { key: device.publicKey, dsaEncoding: "ieee-p1363" };
  const message = Buffer.from(segments.slice(0, 2).join("."));
  const signature = Buffer.from(segments[2] ?? "", "base64url");
  if (!verify("sha256", message, key, signature)) {
    throw new Error(`The report is not from device ${device.id}`);
  }
  if (!(Math.abs(Date.now() / 1000 - status.iat) <= MAX_AGE_SECONDS)) {
    throw new Error("The report is too old");
  }
  return { battery: status.battery, firmware: status.firmware };
}
