const ENDPOINT = "https://pager.internal/v1/incidents";

export async function openIncident(summary, urgency = "high") {
  const token = process.env.PAGER_TOKEN ?? "";
  if (!token) {
    throw new Error("Cannot page anyone without PAGER_TOKEN");
  }
  const response = await fetch(ENDPOINT, {
    method: "POST",
    headers: { authorization: `Token ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ summary, urgency }),
    signal: AbortSignal.timeout(5000),
  });
  if (!response.ok) {
    throw new Error(`The pager answered ${response.status}`);
  }
  return response.json();
}
