// The frame through the npm package, in Node or in a page. frame.c and Frame.cs do the same.
import { load } from "tickloom";

/** The names of a project's generators. */
export async function makers(project) {
  const { shop } = (await load(project)).view();
  return shop.filter((item) => !item.upgrade).map((item) => item.name);
}

/** Gives the microseconds of a frame that reads some values. The first round only warms up. */
export default async function measure(project, names) {
  const game = await load(project, { parameters: { Bot: 1 } });
  game.advance(86_400_000);
  let began = 0;
  for (let round = 0; round < 2; round++) {
    began = performance.now();
    for (let frame = 0; frame < 1200; frame++) {
      game.advance(1000 / 60);
      game.events();
      for (const name of names) game.read(name, "short");
    }
  }
  return ((performance.now() - began) * 1000) / 1200;
}
