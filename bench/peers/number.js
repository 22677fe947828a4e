// number: one addition or multiplication of big numbers. Defined in docs/reference/benchmarks.md.
import Decimal from "break_infinity.js";
import { measure } from "./measure.js";

const SIZE = 1000;

const whole = (i) => new Decimal(1 + ((i * 7919) % 997));
const operands = { small: whole, full: (i) => whole(i).mul(1e6).div(999_983) };

// One loop for each operation, so that each call site sees one method and can be inlined.
function add(a, values) {
  let last;
  for (let i = 0; i < SIZE; i++) last = a.add(values[i]);
  return last;
}

function mul(a, values) {
  let last;
  for (let i = 0; i < SIZE; i++) last = a.mul(values[i]);
  return last;
}

for (const [operation, size, checksum] of [
  [add, "small", 1383329],
  [add, "full", 1383353],
  [mul, "small", 441406836],
  [mul, "full", 441421844],
]) {
  const values = Array.from({ length: SIZE }, (_, i) => operands[size](i));
  const run = () => Math.round(values.reduce((sum, a) => sum + operation(a, values).toNumber(), 0));
  measure(
    { workload: `${operation.name} ${size}`, unit: "operation", units: SIZE * SIZE, checksum },
    { "break_infinity.js": () => run },
  );
}
