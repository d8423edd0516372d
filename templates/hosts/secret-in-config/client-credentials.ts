/** The form that the billing job posts to get an access token. */
export function tokenRequestForm(
  env: Record<string, string | undefined>,
  scopes: string[],
): URLSearchParams {
  const secret = env["OAUTH_CLIENT_SECRET"] ?? "";
  if (secret === "") {
    throw new Error("OAUTH_CLIENT_SECRET is missing");
  }
  const form = new URLSearchParams({ grant_type: "client_credentials" });
  form.set("client_id", env["OAUTH_CLIENT_ID"] ?? "billing-job");
  form.set("client_secret", secret);
  if (scopes.length > 0) {
    form.set("scope", scopes.join(" "));
  }
  return form;
}
