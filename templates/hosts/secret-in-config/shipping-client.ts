export interface ClientOptions {
  baseUrl: string;
  headers: Record<string, string>;
  timeoutMs: number;
}

export function shippingClientOptions(env: Record<string, string | undefined>): ClientOptions {
  const baseUrl = env["SHIPPING_URL"] ?? "https://shipping.internal/v2";
  if (!baseUrl.startsWith("https://")) {
    throw new Error("SHIPPING_URL must use https");
  }
  const apiKey = env["SHIPPING_API_KEY"] ?? "";
  if (!apiKey) {
    throw new Error("SHIPPING_API_KEY is required");
  }
  const headers = { accept: "application/json", authorization: `Bearer ${apiKey}` };
  return { baseUrl, headers, timeoutMs: 10_000 };
}
