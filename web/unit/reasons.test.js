import assert from "node:assert/strict";
import { test } from "node:test";
import { byReason, describeGap, describeWait } from "../../static/js/run/reasons.js";

test("a bot says what it waits for, and until when", () => {
  for (const [short, wait, want] of [
    [["Gold"], "90", "Short of Gold until 2 min 30 s, which is in 1 min 30 s"],
    [["Gold", "Gems"], undefined, "Short of Gold and Gems for good, at today's rates"],
    [["Gold"], "1e400", "Short of Gold for 1,000 y or more"],
    [[], "0", "Affordable now"],
  ]) {
    assert.equal(describeWait({ short, wait }, 3600), want);
  }
  const gaps = [{ endedBy: "Mine" }, { for: "Mint" }, {}].map(describeGap);
  assert.deepEqual(gaps, ["until Mine", "to the end, saving for Mint", "to the end"]);
});

test("things never bought are grouped by reason and rival", () => {
  const things = [["locked"], ["beaten", "Mine"], ["beaten", "Hut"], ["beaten", "Mine"]];
  const groups = byReason(things.map(([reason, rival], name) => ({ name, reason, rival })));
  assert.deepEqual(
    groups.map(([title, members]) => `${title}: ${members.map(({ name }) => name)}`),
    ["Beaten by Mine: 1,3", "Beaten by Hut: 2", "Locked: 0"],
  );
});
