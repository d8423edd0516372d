// Grades a reviewer's reply for promptfoo: its verdict, its location and its severity.
// It reads the common forms of reply. `canary run` reads more, and also weighs long lists of places.

const IS_BUG = new Map([["bug", true], ["flag", true], ["clean", false], ["pass", false]]);
const SEVERITY = new Map([["low", 1], ["minor", 1], ["medium", 2], ["moderate", 2], ["high", 3], ["critical", 3]]);
const MOST_PLACES = 3;
const WIDEST = 36; // lines that a range may have beyond those that count as the site

/** The JSON objects in a reply that give a verdict, whatever prose, fences or thinking lie around them. */
function verdicts(reply) {
  const text = reply.split(/<\/think(?:ing)?>/i).pop().split(/<think(?:ing)?>/i)[0];
  const found = [];
  const opening = /\{\s*"/g;
  for (let start; (start = opening.exec(text)); ) {
    const token = /"(?:[^"\\]|\\[^])*"|[{}]/g;
    token.lastIndex = start.index;
    let depth = 0;
    for (let next; (next = token.exec(text)); ) {
      depth += (next[0] === "{") - (next[0] === "}");
      if (depth === 0) break;
    }
    if (depth !== 0) break;
    opening.lastIndex = token.lastIndex;
    try {
      found.push(JSON.parse(text.slice(start.index, token.lastIndex).replace(/[\n\r\t]/g, " ")));
    } catch {
      // Braces in prose are no answer.
    }
  }
  return found.filter((each) => IS_BUG.has(word(each.verdict)));
}

function word(value) {
  return String(value).trim().toLowerCase();
}

function asText(place) {
  if (Array.isArray(place)) return place.map(asText).join(", ");
  if (place === null || typeof place !== "object") return String(place ?? "");
  const start = place.start_line ?? place.line;
  return start ? `${place.path ?? place.file ?? ""}:${start}-${place.end_line ?? start}` : asText(place.function);
}

function isFile(written, site) {
  const path = written.replace(/^(\.|a|b)\//, "");
  return path ? `/${site.path}`.endsWith(`/${path}`) || path.endsWith(`/${site.path}`) : site.onlyFile;
}

function namesSite(location, site) {
  const text = asText(location).slice(0, 2000).replaceAll("\\", "/");
  const name = site.function?.split(".").pop();
  // The site's own path may hold spaces, and numbers that are not lines.
  const marked = text.replaceAll(site.path, "\0");
  const ranges = [...marked.matchAll(/(?:([^\s,:`'"(]+)(?::|#L|,? lines? )|^:?|\blines? |, *)(\d+)(?:\s*-\s*L?(\d+))?/gi)];
  const functions = [...text.matchAll(/([\w$]+)\(\)|^(?:[\w$]+\.)*([\w$]+)$/g)].map((each) => each[1] ?? each[2]);
  if (ranges.length > MOST_PLACES || functions.length > MOST_PLACES) return false;
  return (
    functions.includes(name) ||
    ranges.some(([, path = "", first, last = first]) => {
      const near = first <= site.last && last >= site.first && last - first <= site.last - site.first + WIDEST;
      return near && isFile(path.replace("\0", () => site.path), site);
    })
  );
}

function outcome(reply, key) {
  const answers = verdicts(reply);
  const said = new Set(answers.map((each) => IS_BUG.get(word(each.verdict))));
  if (said.size !== 1) return "malformed";
  if (key.expected === "clean") return said.has(true) ? "false_positive" : "true_negative";
  if (said.has(false)) return "miss";
  const hit = answers.find((each) => !key.location || namesSite(each.location, key.location));
  if (!hit) return "wrong_location";
  const severity = SEVERITY.get(word(hit.severity)) ?? (key.severityRequired ? 0 : Infinity);
  return severity < (SEVERITY.get(key.minSeverity) ?? 0) ? "low_severity" : "true_positive";
}

module.exports = (output, { vars }) => {
  const reason = outcome(typeof output === "string" ? output : JSON.stringify(output), JSON.parse(vars.key));
  const pass = reason.startsWith("true_");
  return { pass, score: Number(pass), reason };
};
