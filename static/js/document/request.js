// Calls to the server, and their errors.
import { AWAY } from "./codes.js";

const TIMEOUT = 60_000;

/** A request that failed. Its status is 0 when the server did not answer. */
export class RequestError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, reason?: string, message: string, problems?: import("./model.js").Problem[]}} detail
   */
  constructor(status, { code, reason, message, problems = [] }) {
    super(message);
    this.status = status;
    this.code = code;
    this.reason = reason;
    this.problems = problems;
  }
}

/**
 * Sends a value as JSON, or a file as it is, and reads the JSON of the answer.
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 * @returns {Promise<any>} null for an answer with no body.
 */
export async function request(method, url, body) {
  let response;
  let answer;
  try {
    response = await fetch(url, {
      method,
      headers: { Accept: "application/json", "Content-Type": "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const text = await response.text();
    answer = text ? JSON.parse(text) : null;
  } catch {
    // An answer that is not JSON comes from a proxy, in the server's absence.
    throw new RequestError(0, { code: AWAY, message: "the server is away" });
  }
  if (response.ok) return answer;
  throw new RequestError(response.status, answer?.error ?? { code: AWAY, message: "the server is not answering" });
}

/**
 * Makes a sentence of a message from the server, which starts in lower case as Go's errors do.
 * @param {string} message
 */
export const sentence = (message) => message.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");

/**
 * How long to wait before another try, in milliseconds: twice as long each time, up to a few seconds.
 * @param {number} failures
 */
export const backOff = (failures) => Math.min(100 * 2 ** failures, 3000) * (0.75 + Math.random() / 2);
