"use strict";

const fs = require("node:fs");
const path = require("node:path");

const LOCALES = path.join(__dirname, "locales");

function sendMessages(req, res, next) {
  const filename = `${req.query.lang || "en"}.json`;
  const bundlePath = path.join(LOCALES, filename);
  if (!bundlePath.startsWith(LOCALES + path.sep)) {
    return res.status(400).json({ error: "Unknown language" });
  }
  fs.readFile(bundlePath, "utf8", (error, text) => {
    if (error) return next(error);
    res.type("json").send(text);
  });
}

module.exports = { sendMessages };
