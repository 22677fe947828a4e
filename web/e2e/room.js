// Plays in a room through its page, as a person would.
import { Arena } from "./arena.js";
import { expect } from "./fixture.js";
import { Game } from "./game.js";

export class Room extends Game {
  constructor(page) {
    super(page);
    this.arena = new Arena(page);
    this.notice = page.locator("#room-notice");
    this.hashes = page.locator("#room-hashes");
    this.hash = page.locator("#room-hash");
    this.desyncs = page.locator("#desyncs li");
  }

  /** Opens a strict room from a project's editor. */
  static async openStrict(page, project) {
    await page.goto(`/p/${project}`);
    await page.getByRole("button", { name: "Play together" }).click();
    await page.getByLabel("Strict").check();
    await page.getByRole("button", { name: "Open a room" }).click();
    await page.waitForURL(/\/rooms\//);
    return new Room(page).loaded();
  }

  /** Opens a room through the API, which is quicker. */
  static async open(page, project) {
    const opened = await page.request.post(`/api/projects/${project}/runs`, { data: { room: {} } });
    await page.goto(`/rooms/${(await opened.json()).id}`);
    return new Room(page).loaded();
  }

  /** Follows an invitation in a browser profile of its own. */
  static async enter(browser, invitation) {
    const page = await (await browser.newContext()).newPage();
    await page.goto(invitation);
    return new Room(page).loaded();
  }

  async loaded() {
    await expect(this.panel).toBeVisible({ timeout: 30_000 });
    return this;
  }

  get id() {
    return this.page.url().split("/").at(-1);
  }

  async invite() {
    await this.button("Invite").click();
    const address = this.page.getByLabel("Invitation");
    await expect(address).toHaveValue(/\/s\//);
    const invitation = await address.inputValue();
    await this.page.keyboard.press("Escape");
    return invitation;
  }

  seat(number) {
    return this.page.locator(`#seats [data-key="${number}"]`);
  }

  async sit(number, name) {
    await this.page.getByLabel("Your name").fill(name);
    await this.button(`Take seat ${number}`).click();
    await expect(this.seat(number)).toContainText(`${name} (you)`);
  }

  async turn() {
    return Number((await this.page.locator("#room-turn").textContent()).replaceAll(",", ""));
  }

  /** Waits until the referee has found every seat's hash right on a turn that is still to come. */
  async agree() {
    const turn = await this.turn();
    const agreed = async () => Number((await this.hashes.textContent()).replace(/\D/g, ""));
    await expect.poll(agreed).toBeGreaterThan(turn);
  }
}
