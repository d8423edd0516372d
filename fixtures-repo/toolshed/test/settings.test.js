import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { gatewaySettings } from "../dist/payments.js";
import * as settings from "../dist/settings.js";
import { test } from "./support.js";

const READERS = {
  RQLITE_PASSWORD: settings.databaseSettings,
  SESSION_SECRET: settings.sessionSettings,
  MAIL_API_KEY: settings.mailSettings,
  LOCKER_TOKEN: settings.lockerSettings,
  GATEWAY_SIGNING_KEY: gatewaySettings,
};

for (const [name, read] of Object.entries(READERS)) {
  test(`the server starts only with ${name}`, () => {
    const env = { LOCKER_URL: "https://lockers.internal" };
    assert.throws(() => read(env), new RegExp(name));
    assert.ok(read({ ...env, [name]: randomUUID() }));
  });
}
