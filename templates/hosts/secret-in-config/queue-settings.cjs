"use strict";

const MAX_RETRY_DELAY_MS = 5000;

function queueSettings() {
  const password = process.env.REDIS_PASSWORD;
  if (!password) {
    throw new Error("REDIS_PASSWORD must be set");
  }
  return {
    host: process.env.REDIS_HOST || "redis.internal",
    port: Number(process.env.REDIS_PORT) || 6379,
    password,
    tls: {},
    retryStrategy: (attempt) => Math.min(attempt * 200, MAX_RETRY_DELAY_MS),
  };
}

module.exports = { queueSettings };
