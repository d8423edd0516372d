"use strict";

const { createReadStream } = require("node:fs");
const path = require("node:path");
const { pipeline } = require("node:stream/promises");

/** Plays one of the public recordings in `library`. */
async function playRecording(req, res, library) {
  const root = path.resolve(library);
  const trackName = String(req.query.track ?? "");
  const trackPath = path.join(root, trackName);
  if (!trackPath.startsWith(root + path.sep)) {
    res.statusCode = 404;
    res.end();
    return;
  }
  res.setHeader("Content-Type", "audio/mpeg");
  res.setHeader("X-Content-Type-Options", "nosniff");
  await pipeline(createReadStream(trackPath), res);
}

module.exports = { playRecording };
