// Goes to a desk, or to a panel on whichever desk has it, as a person would.

export const showDesk = (page, name) => page.locator(`#desks > [value="${name}"]`).click();

/** Returns the panel. */
export async function showPanel(page, title) {
  const tab = page.locator("[data-on]").getByRole("tab", { name: title, includeHidden: true });
  if (await tab.isHidden()) await showDesk(page, await tab.evaluate((each) => each.closest("[data-on]").dataset.on));
  await tab.click();
  return page.locator(`#${await tab.getAttribute("aria-controls")}`);
}
