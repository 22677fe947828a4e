// Measures a frame through each package of `make sdk`, installed as the tests install them.
// docs/reference/benchmarks.md has the method.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout, inChromium, Packages } from "../../sdk/test/install.js";

const file = join(checkout, "examples/clicker.json");
const project = await readFile(file, "utf8");
const packages = await Packages.build();
try {
  const npm = await packages.npm("bench/sdk/frame.js");
  const { default: measure, makers } = await import(pathToFileURL(join(npm, "frame.js")));
  const native = (program) => async (names) => Number(await program(file, ...names));
  const hosts = {
    "npm in Node": (names) => measure(project, names),
    "npm in Chromium": (names) => inChromium(npm, "frame.js", project, names),
    C: native(await packages.c("bench/sdk/frame.c", "-ltickloom")),
    "C# under Mono": native(await packages.mono("bench/sdk/Frame.cs")),
    "C# under .NET": native(await packages.dotnet("bench/sdk/Frame.cs")),
  };
  const screens = [["Honey"], ["Honey", "Honey.rate", ...(await makers(project)).map((name) => `${name}.price`)]];
  console.log(
    `frame: the clicker, in µs a frame\n${"values read".padStart(20)}${screens.map((names) => String(names.length).padStart(10)).join("")}`,
  );
  for (const [name, host] of Object.entries(hosts)) {
    let line = `  ${name}`.padEnd(20);
    for (const names of screens) line += (await host(names)).toFixed(1).padStart(10);
    console.log(line);
  }
} finally {
  await packages.remove();
}
