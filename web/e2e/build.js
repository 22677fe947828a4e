import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const binary = fileURLToPath(new URL("../../bin/tickloom", import.meta.url));

/** Builds the binary that every browser test serves from. */
export default function build() {
  execFileSync("go", ["generate", "./static"], { stdio: "inherit" });
  execFileSync("go", ["build", "-o", binary, "./cmd/tickloom"], { stdio: "inherit" });
}
