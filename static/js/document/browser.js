// Names this browser to the server, which shares out its connections and keeps its breakpoints apart from others'.
// The name is in a cookie, so that every tab and worker sends it.

const COOKIE = "tickloom_browser";
const YEAR = 365 * 24 * 3600;

const own = document.cookie.match(`${COOKIE}=(\\w+)`)?.[1] ?? crypto.getRandomValues(new BigUint64Array(1))[0];
// biome-ignore lint/suspicious/noDocumentCookie: a page on plain HTTP has no Cookie Store.
document.cookie = `${COOKIE}=${own}; path=/; max-age=${YEAR}; samesite=lax`;
