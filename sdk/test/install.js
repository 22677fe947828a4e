// Builds the packages, and installs each outside the checkout as its users would. The benchmark uses this too.
import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program, and gives what it printed. */
export async function run(cwd, [program, ...args], env = {}) {
  try {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 26, timeout: 600_000 };
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  } catch (error) {
    throw new Error(`${error.message}\n${error.signal ?? ""}\n${error.stdout?.slice(-4000)}`);
  }
}

/** Each way of installing takes a program's source files, by their paths in the checkout, and gives a way to run it. */
export class Packages {
  static async build() {
    const packages = new Packages();
    packages.root = await mkdtemp(join(tmpdir(), "tickloom-sdk-"));
    packages.dist = join(packages.root, "dist");
    await run(checkout, ["go", "run", "./internal/dev/sdkbuild", packages.dist]);
    return packages;
  }

  remove = () => rm(this.root, { recursive: true });

  async #find(pattern) {
    return join(
      this.dist,
      (await readdir(this.dist)).find((name) => pattern.test(name)),
    );
  }

  async #folder(sources) {
    const folder = await mkdtemp(join(this.root, "game-"));
    for (const source of sources) await cp(join(checkout, source), join(folder, basename(source)));
    return folder;
  }

  async #unpack(pattern, folder) {
    await mkdir(folder, { recursive: true });
    await run(folder, ["tar", "-xzf", await this.#find(pattern), "--strip-components=1"]);
  }

  /** Gives the folder of a project that depends on the npm package. */
  async npm(...sources) {
    const folder = await this.#folder(sources);
    await writeFile(join(folder, "package.json"), `{"private": true, "type": "module"}`);
    await run(folder, ["npm", "install", "--offline", "--no-audit", "--no-fund", await this.#find(/^tickloom-.*tgz$/)]);
    return folder;
  }

  async c(source, ...flags) {
    const folder = await this.#folder([source]);
    await this.#unpack(/^libtickloom-/, folder);
    const strict = ["-std=gnu11", "-O2", "-Wall", "-Wextra", "-Werror"];
    await run(folder, ["cc", ...strict, basename(source), "-o", "game", "-L.", `-Wl,-rpath,${folder}`, ...flags]);
    return (...args) => run(folder, ["./game", ...args]);
  }

  /** Compiles all of the Unity package, its sample too, against a stand-in for the little that it uses of Unity. */
  async mono(...sources) {
    await run(checkout, ["scripts/mono.sh"]);
    const folder = await this.#folder([...sources, "sdk/test/UnityEngine.cs"]);
    await this.#unpack(/^com\.tickloom/, join(folder, "package"));
    await run(folder, ["mcs", "-warnaserror", "-optimize", "-define:UNITY", "-out:Game.exe", "-recurse:*.cs"]);
    const plugins = join(folder, "package/Runtime/Plugins");
    const [system] = (await readdir(plugins)).filter((name) => !name.endsWith(".meta"));
    const env = { LD_LIBRARY_PATH: join(plugins, system), DYLD_LIBRARY_PATH: join(plugins, system) };
    return Object.assign((...args) => run(folder, ["mono", "Game.exe", ...args], env), { folder });
  }

  async dotnet(...sources) {
    const dotnet = await run(checkout, ["scripts/dotnet.sh"]);
    const folder = await this.#folder(sources);
    const env = {
      DOTNET_CLI_HOME: join(this.root, "home"),
      NUGET_PACKAGES: join(this.root, "nuget"),
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "true",
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    };
    const project = `<Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <OutputType>Exe</OutputType><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
        <TreatWarningsAsErrors>true</TreatWarningsAsErrors><UseAppHost>false</UseAppHost>
        <RunAnalyzers>false</RunAnalyzers><NuGetAudit>false</NuGetAudit>
      </PropertyGroup>
      <ItemGroup><PackageReference Include="Tickloom" Version="*-*" /></ItemGroup>
    </Project>`;
    await writeFile(join(folder, "Game.csproj"), project);
    const build = ["build", "-c", "Release", "-o", "out", "--source", this.dist, "--disable-build-servers"];
    await run(folder, [dotnet, ...build], env);
    return (...args) => run(folder, [dotnet, "out/Game.dll", ...args], env);
  }
}

/** Serves an npm project's folder with no bundler, and calls one of its modules' default export in Chromium. */
export async function inChromium(folder, module, ...args) {
  const page = `<script type="importmap">{"imports": {"tickloom": "/node_modules/tickloom/browser.js"}}</script>`;
  const types = { "": "text/html", ".js": "text/javascript" };
  const server = createServer(async ({ url }, response) => {
    const body = url === "/" ? page : await readFile(join(folder, url)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(url)] ?? "application/octet-stream" });
    response.end(body);
  });
  const browser = await chromium.launch({ executablePath: await run(checkout, ["scripts/browser.sh", "chromium"]) });
  try {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const tab = await browser.newPage();
    await tab.goto(`http://127.0.0.1:${server.address().port}/`);
    return await tab.evaluate(async ([path, given]) => (await import(path)).default(...given), [`/${module}`, args]);
  } finally {
    await browser.close();
    server.close();
  }
}
