// Requests to the server.
import { hasLabel, label, language } from "./labels.js";

const PATIENCE = 10_000; // milliseconds

/** The server is down or hung. It may or may not have acted on the request. */
export class NoAnswer extends Error {}

/** The server answered with an error, and changed nothing. */
export class Refusal extends Error {
  constructor(status, { code, error, text, ...cause }) {
    super(hasLabel(`error.${code}`) ? label(`error.${code}`) : (text ?? error));
    this.status = status;
    this.isFinal = status === 400 || status === 413; // the same request would be refused again
    this.cause = { ...cause, english: error }; // what is wrong with the settings, if they were refused
  }
}

export async function fetchJson(url, options = {}) {
  let response, data;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    data = await response.json();
  } catch {
    throw new NoAnswer(label("error.no-answer"));
  }
  if (!response.ok) throw new Refusal(response.status, data);
  return data;
}

export const get = (path, query = {}) => fetchJson(`api/${path}?${new URLSearchParams({ language, ...query })}`);

export const post = (path, body) =>
  fetchJson(`api/${path}?${new URLSearchParams({ language })}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const gamePath = (id) => `games/${encodeURIComponent(id)}`;
