// Asks the server for a computation, whose findings come as events for as long as it works.
import { work } from "../document/events.js";
import { doc } from "../editor/api.js";

/**
 * Resolves to the last event's value. Aborting closes the connection, which cancels the work.
 * @param {"forecast" | "fit" | "seek" | "matters" | "players" | "findings" | "report"} route
 * @param {object} question
 * @param {AbortSignal} signal
 * @param {Record<string, (value: any) => void>} handlers By the name of the event.
 */
export const compute = (route, question, signal, handlers) => work(`/p/${doc.id}/${route}`, question, signal, handlers);
