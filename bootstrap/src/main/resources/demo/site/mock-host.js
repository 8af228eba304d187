// Simulates a host site's login and backend. A production page must never contain an API key.
const API_KEY = "demo-api-key-not-for-production-use";
const VISITOR_STORAGE_KEY = "baton-demo-visitor";
const DAY_MS = 86_400_000;

export const visitorId =
  localStorage.getItem(VISITOR_STORAGE_KEY) ?? `visitor-${Math.random().toString(36).slice(2, 8)}`;
localStorage.setItem(VISITOR_STORAGE_KEY, visitorId);

export function resetVisitor() {
  localStorage.removeItem(VISITOR_STORAGE_KEY);
  location.reload();
}

/** @returns {Promise<string>} */
export async function fetchUserToken() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const response = await fetch(`demo/token?${new URLSearchParams({ user: visitorId, zone })}`);
  return (await response.json()).token;
}

/** Reports a quiz that the visitor has not passed before. */
export const reportQuiz = () =>
  requestAsBackend("events", {
    event_id: crypto.randomUUID(),
    name: "quiz.passed",
    iam_id: visitorId,
    subject: `quiz-${crypto.randomUUID()}`,
  });

/** Waives the two previous days, so that the three-day streak can be completed immediately. */
export async function waiveTwoDays() {
  const { resets_at } = await sendRequest(
    "api/growth/tasks/check-in-daily",
    await fetchUserToken(),
  );
  for (const daysAgo of [1.5, 2.5]) {
    await requestAsBackend(`users/${visitorId}/waivers`, {
      task_key: "check-in-daily",
      reason: "Trying the demo",
      at: resets_at - daysAgo * DAY_MS,
    });
  }
}

/** @param {string} path @param {object} body */
const requestAsBackend = (path, body) => sendRequest(`api/admin/${path}`, API_KEY, body);

/** @param {string} url @param {string} credential @param {object} [body] */
async function sendRequest(url, credential, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${credential}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const responseBody = await response.json();
  if (!response.ok) throw new Error(responseBody.detail);
  return responseBody;
}
