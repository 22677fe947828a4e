// The server's codes that scripts act on. A script never reads a sentence, which may change.
// Go tests hold each of these to the code that the server has.

/** What kind of failure an error is. */
export const Code = /** @type {const} */ ({
  forbidden: "forbidden",
  notFound: "not_found",
  notSignedIn: "unauthorized",
  problems: "problems",
});

/** Which problem or refusal it is. */
export const Reason = /** @type {const} */ ({
  personRunLimit: "person_run_limit",
  serverRunLimit: "server_run_limit",
  unknownGraph: "unknown_graph",
});

/** The code of a request that the server did not answer. */
export const AWAY = "away";
