// The account's page.
import { copySecrets } from "../page/secret.js";

copySecrets(document.body, "Copied.");

document.addEventListener("htmx:after:request", (event) => {
  const { response } = /** @type {CustomEvent<{ctx: {response: {status: number}}}>} */ (event).detail.ctx;
  if (event.target instanceof HTMLFormElement && response.status === 200) event.target.reset();
});
