// Takes the manual's pictures with the browser tests' server and Chromium. make pictures builds the binary first.
import tests from "../../playwright.config.js";

export default {
  ...tests,
  testDir: ".",
  outputDir: "../../test-results",
  globalSetup: undefined,
  workers: 1,
  use: { ...tests.use, colorScheme: "dark", actionTimeout: 20_000 },
};
