// infinity: one day of eight tiers of generators, tick by tick. Defined in docs/reference/benchmarks.md.
import Decimal from "break_infinity.js";
import { measure } from "./measure.js";

const TICKS = 24 * 60 * 60 * 60;
const BASES = [10, 100, 1e4, 1e6, 1e9, 1e13, 1e18, 1e24];
const STEPS = [1e3, 1e4, 1e5, 1e6, 1e8, 1e10, 1e12, 1e15];
const TICKSPEED = BASES.length;
const INFINITY = new Decimal(1.79e308);

function speedUp(galaxies) {
  if (galaxies >= 3) return 1 / (0.8 * 0.965 ** (galaxies - 4));
  return 1 / (1 / [1.1245, 1.11888888, 1.11267177][galaxies] - 0.02 * galaxies);
}

function breakInfinity() {
  let [infinities, galaxies, boosts] = [0, 0, 0];
  // held[0] is the currency, and each later one makes the one before.
  let held, bought, gains, pick, price;

  function priceOf(item) {
    if (item === TICKSPEED) return Decimal.pow(10, bought[item] + 3);
    return Decimal.pow(STEPS[item], Math.floor(bought[item] / 10)).mul(BASES[item]);
  }

  function plan() {
    const speed = Decimal.pow(speedUp(galaxies), bought[TICKSPEED]);
    gains = BASES.map((_, tier) => {
      const doublings = Math.floor(bought[tier] / 10) + Math.max(0, boosts - tier);
      return Decimal.pow(2, doublings)
        .mul(speed)
        .mul((tier === 0 ? 1 : 0.1) / 60);
    });
    const open = [...BASES.keys()].filter((tier) => tier < 4 + boosts).concat(TICKSPEED);
    pick = open.reduce((best, item) => (priceOf(item).lt(priceOf(best)) ? item : best));
    price = priceOf(pick);
  }

  function reset() {
    held = [new Decimal(10), ...BASES.map(() => new Decimal(0))];
    bought = Array(TICKSPEED + 1).fill(0);
    plan();
  }

  function prestige() {
    if (held[0].gte(INFINITY)) [infinities, galaxies, boosts] = [infinities + 1, 0, 0];
    else if (held[8].gte(80 + 60 * galaxies)) [galaxies, boosts] = [galaxies + 1, 0];
    else if (held[Math.min(4 + boosts, 8)].gte(20 + 15 * Math.max(0, boosts - 4))) boosts++;
    else return;
    reset();
  }

  reset();
  for (let t = 0; t <= TICKS; t++) {
    for (let tier = 0; tier < BASES.length && t > 0; tier++)
      held[tier] = held[tier].add(held[tier + 1].mul(gains[tier]));
    for (prestige(); held[0].gte(price); prestige()) {
      held[0] = held[0].sub(price);
      if (pick !== TICKSPEED) held[pick + 1] = held[pick + 1].add(1);
      bought[pick]++;
      plan();
    }
  }
  return [infinities, galaxies, boosts].join();
}

measure(
  { workload: "infinity", unit: "tick", units: TICKS, checksum: "1,0,6" },
  { "break_infinity.js": () => breakInfinity },
);
