const WEEK_SECONDS = 7 * 24 * 60 * 60;

export interface CookieOptions {
  keys: string[];
  maxAge: number;
  httpOnly: true;
  secure: true;
  sameSite: "lax";
}

/** Cookies are signed with the first key. Any others are still accepted, during a rotation. */
export function cookieOptions(env: Record<string, string | undefined>): CookieOptions {
  const current = env["COOKIE_SECRET"] ?? "";
  if (current.length < 16) {
    throw new Error("COOKIE_SECRET must have 16 characters or more");
  }
  const previous = (env["RETIRED_COOKIE_KEYS"] ?? "").split(",").filter((key) => key.length >= 16);
  const keys = [current, ...previous];
  return { keys, maxAge: WEEK_SECONDS, httpOnly: true, secure: true, sameSite: "lax" };
}
