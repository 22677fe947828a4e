// Turns the golden replays into a script that a few lines in any language can follow. Its fields are parted by tabs:
//
//   open PROJECT SEED [NAME VALUE]...   advance MILLISECONDS   apply COMMAND
//   reload, which saves and opens the save   hash, which prints the state's
import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../../internal/run/replay/testdata/", import.meta.url);
const UNITS = { h: 3600e3, m: 60e3, s: 1e3, ms: 1, µs: 1e-3, ns: 1e-6 };

const milliseconds = (span) =>
  [...span.matchAll(/([\d.]+)(\D+)/g)].reduce((sum, [, count, unit]) => sum + count * UNITS[unit], 0);

const lines = [];

/** What following the script must print. */
export const hashes = [];

for (const name of readdirSync(FOLDER).filter((each) => each.endsWith(".replay"))) {
  const { project, seed, parameters, log, end } = JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));
  lines.push(["open", JSON.stringify(project), seed, ...Object.entries(parameters).flat()]);
  let last = { time: "0s", ticks: 0 };
  for (const [index, entry] of [...log, end].entries()) {
    if (entry.time !== last.time || entry.ticks !== last.ticks) {
      lines.push(["advance", (milliseconds(entry.time) - milliseconds(last.time)).toFixed(6)]);
    }
    if (entry.command) lines.push(["apply", JSON.stringify(entry.command)]);
    if (index === log.length >> 1) lines.push(["reload"]);
    lines.push(["hash"]);
    hashes.push(entry.hash);
    last = entry;
  }
}

export const script = lines.map((fields) => `${fields.join("\t")}\n`).join("");
