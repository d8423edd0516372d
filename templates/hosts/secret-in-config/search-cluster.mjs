const DEFAULT_NODES = "https://search-1.internal:9200,https://search-2.internal:9200";

export function searchClusterConfig(env = process.env) {
  const nodes = (env.SEARCH_NODES ?? DEFAULT_NODES)
    .split(",")
    .map((address) => address.trim())
    .filter(Boolean);
  if (nodes.length === 0) {
    throw new Error("SEARCH_NODES names no node");
  }
  const apiKey = env.SEARCH_API_KEY;
  if (!apiKey) {
    throw new Error("SEARCH_API_KEY is not set");
  }
  return { nodes, auth: { apiKey }, maxRetries: 3, requestTimeout: 15_000 };
}
