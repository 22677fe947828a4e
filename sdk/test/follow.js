// Follows golden.js's script with the npm package, in Node or in a page.
import { load } from "tickloom";

export default async function follow(script) {
  const hashes = [];
  let project;
  let game;
  for (const [verb, text, seed, ...pairs] of script.split("\n").map((line) => line.split("\t"))) {
    if (verb === "open") {
      const parameters = Object.fromEntries(pairs.flatMap((name, i) => (i % 2 ? [] : [[name, pairs[i + 1]]])));
      project = text;
      game = await load(project, { seed, parameters });
    }
    if (verb === "advance") await game.catchUp(Number(text));
    if (verb === "apply") game.apply(JSON.parse(text));
    if (verb === "reload") game = await load(project, { save: game.save() });
    if (verb === "hash") hashes.push(game.state().hash);
  }
  return hashes;
}
