// Asks the server for a computation, whose findings come as events for as long as it works.
import { AWAY } from "../document/codes.js";
import { RequestError } from "../document/request.js";
import { doc } from "../editor/api.js";

const UNANSWERED = { code: AWAY, message: "the server is away" };

/**
 * Resolves to the last event's value. Aborting closes the connection, which cancels the work.
 * @param {"forecast" | "seek" | "matters"} route
 * @param {object} question
 * @param {AbortSignal} signal
 * @param {Record<string, (value: any) => void>} handlers By the name of the event.
 * @returns {Promise<any>}
 */
export async function compute(route, question, signal, handlers) {
  const away = () => {
    throw new RequestError(0, UNANSWERED);
  };
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const body = JSON.stringify(question);
  const response = await fetch(`/p/${doc.id}/${route}`, { method: "POST", headers, body, signal }).catch(away);
  if (!response.ok || !response.body) {
    throw new RequestError(response.status, (await response.json().catch(away)).error ?? UNANSWERED);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; ; ) {
    const { value = away() } = await reader.read().catch(away);
    const events = (text + value).split("\n\n");
    text = events.pop() ?? "";
    for (const event of events) {
      signal.throwIfAborted();
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      if (name === "done") return JSON.parse(data);
      handlers[name]?.(JSON.parse(data));
    }
  }
}
