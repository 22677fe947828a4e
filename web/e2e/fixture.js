import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { binary } from "./build.js";

/** Every test's server takes the port of the first, since a new base address would cost a new browser window. */
let lastUrl = "http://127.0.0.1:0";

/** A real `tickloom serve` with a database of its own. It keeps its port across restarts. */
export class Server {
  url = lastUrl;
  log = "";
  /** Further flags, for the next start. */
  flags = [];
  #process;

  constructor(database) {
    this.database = database;
  }

  async start() {
    const child = spawn(binary, ["serve", "--addr", new URL(this.url).host, "--db", this.database, ...this.flags]);
    this.#process = child;
    this.log = "";
    this.url = await new Promise((resolve, reject) => {
      const read = (chunk) => {
        this.log += chunk;
        const address = this.log.match(/(http:\/\/[\w.]+:\d+)\D/);
        if (address) resolve(address[1]);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject);
      child.on("close", () => reject(new Error(`The server ended before it was ready:\n${this.log}`)));
    });
    lastUrl = this.url;
  }

  async stop(signal = "SIGTERM") {
    if (this.#process.kill(signal)) await once(this.#process, "close");
  }

  async restart(signal) {
    await this.stop(signal);
    await this.start();
  }

  /** Imports a project, given as an object or as its file's text, and returns its id. */
  async importProject(project) {
    const response = await fetch(`${this.url}/api/projects`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: typeof project === "string" ? project : JSON.stringify(project),
    });
    const answer = await response.json();
    expect(response.status, JSON.stringify(answer)).toBe(201);
    return answer.id;
  }

  async exportProject(id) {
    return (await fetch(`${this.url}/api/projects/${id}`)).json();
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use, testInfo) => {
    const folder = await mkdtemp(join(tmpdir(), "tickloom-"));
    const server = new Server(join(folder, "tickloom.db"));
    await server.start();
    await use(server);
    await server.stop("SIGKILL");
    await rm(folder, { recursive: true });
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.log });
  },

  baseURL: ({ server }, use) => use(server.url),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  uncaught: ({}, use) => use([]),

  // An exception that a page does not catch fails its test, in any profile, as does a breach of the content policy.
  context: async ({ context, browser, uncaught }, use) => {
    const watch = async (profile) => {
      profile.on("weberror", (event) => uncaught.push(event.error().stack));
      await profile.addInitScript(() =>
        addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, sourceFile, lineNumber }) => {
          // axe, which comes from no file, reads style sheets by copying them into elements.
          if (effectiveDirective === "style-src-elem" && blockedURI === "inline" && !sourceFile) return;
          reportError(new Error(`${effectiveDirective} blocked ${blockedURI} at ${sourceFile}:${lineNumber}`));
        }),
      );
      return profile;
    };
    const newContext = browser.newContext;
    browser.newContext = async (options) => watch(await newContext.call(browser, options));
    await use(await watch(context));
    browser.newContext = newContext;
    expect(uncaught).toEqual([]);
  },
});

export { expect };
