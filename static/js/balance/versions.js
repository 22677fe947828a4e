// The project's versions, as a menu offers them.
import { request } from "../document/request.js";
import { doc } from "../editor/api.js";

/** @typedef {{revision: number, name: string, note: string, created: string}} Version */

const WHEN = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export async function versionOptions() {
  /** @type {Version[]} */
  const versions = await request("GET", `/p/${doc.id}/versions`);
  const options = versions.map(({ revision, name, note, created }) => [
    String(revision),
    `${name || note || "Automatic version"} · ${WHEN.format(new Date(created))}`,
  ]);
  return { versions, options };
}
