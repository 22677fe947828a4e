// economy: one day of an idle game, tick by tick. Defined in docs/reference/benchmarks.md.
import Decimal from "break_infinity.js";
import { measure } from "./measure.js";

const TICKS = 24 * 60 * 60 * 60;
const GROWTH = 1.15;
const COSTS = [15, 100, 1100, 12000, 130000, 1.4e6, 2e7, 3.3e8, 5.1e9, 7.5e10];
const RATES = [0.1, 1, 8, 47, 260, 1400, 7800, 44000, 260000, 1.6e6];

function breakInfinity() {
  const owned = COSTS.map(() => 0);
  const prices = COSTS.map((cost) => new Decimal(cost));
  let money = new Decimal(0);
  let rate = new Decimal(1);
  let income = rate.div(60);
  let cheapest = 0;
  let price = prices[cheapest];
  for (let t = 0; t < TICKS; t++) {
    money = money.add(income);
    while (money.gte(price)) {
      money = money.sub(price);
      rate = rate.add(RATES[cheapest]);
      income = rate.div(60);
      prices[cheapest] = Decimal.pow(GROWTH, ++owned[cheapest])
        .mul(COSTS[cheapest])
        .ceil();
      cheapest = prices.reduce((best, p, i) => (p.lt(prices[best]) ? i : best), 0);
      price = prices[cheapest];
    }
  }
  return owned.join();
}

function doubles() {
  const owned = COSTS.map(() => 0);
  const prices = [...COSTS];
  let money = 0;
  let rate = 1;
  let income = rate / 60;
  let cheapest = 0;
  let price = prices[cheapest];
  for (let t = 0; t < TICKS; t++) {
    money += income;
    while (money >= price) {
      money -= price;
      rate += RATES[cheapest];
      income = rate / 60;
      prices[cheapest] = Math.ceil(GROWTH ** ++owned[cheapest] * COSTS[cheapest]);
      price = Math.min(...prices);
      cheapest = prices.indexOf(price);
    }
  }
  return owned.join();
}

measure(
  { workload: "economy", unit: "tick", units: TICKS, checksum: "112,99,82,64,47,30,11,0,0,0" },
  { "break_infinity.js": () => breakInfinity, "js-doubles": () => doubles },
);
