"use strict";

/** How the service account signs in to the staff directory. */
function directoryOptions(env = process.env) {
  const base = env.LDAP_BASE || "dc=corp,dc=internal";
  const credentials = env.LDAP_BIND_PASSWORD || "";
  if (!credentials) {
    throw new Error("LDAP_BIND_PASSWORD is empty, and anonymous binds are not allowed");
  }
  return {
    url: env.LDAP_URL || "ldaps://directory.internal",
    bindDN: `cn=intranet,ou=services,${base}`,
    bindCredentials: credentials,
    searchBase: `ou=people,${base}`,
  };
}

module.exports = { directoryOptions };
