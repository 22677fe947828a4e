// This is only checked, against the types of the installed package.
import { formatPrice, type Game, type Item, load, TickloomError } from "tickloom";

const game: Game = await load("{}", { seed: 1n, save: localStorage.getItem("save") });
const item: Item = game.view().shop[0];
formatPrice(item.one.costs?.[0].value ?? "0", game.state().values.Gold);
try {
  game.apply({ type: "buy", item: item.name, count: "max" });
} catch (error) {
  if (!(error instanceof TickloomError) || error.code !== "refused") throw error;
}
// @ts-expect-error: a purchase names its item
game.apply({ type: "buy" });
// @ts-expect-error: amounts are text
game.view().resources[0].amount.toFixed();
