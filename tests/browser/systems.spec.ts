// The further strategies. A browser's words are 32 bits wide, so the vectors are checked here as well.

import { readFileSync } from "node:fs";
import {
  address,
  button,
  enter,
  expect,
  expectStats,
  exported,
  field,
  headline,
  loadKeys,
  open,
  openMenu,
  press,
  settled,
  stat,
  test,
} from "./support";
import { hash } from "./support/naive";

const vectors = (system) => JSON.parse(readFileSync(`${import.meta.dirname}/../data/${system}.json`, "utf8"));
const signed = (bits, number) => String(BigInt.asIntN(bits, BigInt(number)));
const letter = (number) => "ABCDEFGHIJKL"[number];
const trace = (page) => page.locator(".trace");

/** Loads keys into the open scene, and gives each one's exported position and server. */
async function placed(page, keys) {
  const rows = keys.map((key) => `"'${key.replaceAll('"', '""')}",1,,\n`);
  await loadKeys(page, `key,requests,position,server\n${rows.join("")}`);
  await expectStats(page, { keys: keys.length });
  return [...(await exported(page)).matchAll(/,1,([^,\n]+),'?([^,\n]+)\n/g)].map((row) => row.slice(1));
}

/** Each system's settings, and a case's position and server under them. */
const SYSTEMS = {
  redis: ({ layouts }) => [
    "servers=7",
    ({ slot }) => [`${slot}`, letter(layouts[7].findIndex(([, last]) => slot <= last))],
  ],
  kafka: () => ["servers=12", (one) => [signed(32, one.hash), letter(one.partition[12])]],
  cassandra: ({ layouts }) => [
    `servers=5&tokens=${layouts.vnodes_5x16.map((node) => node.join("+"))}`,
    (one) => [one.token, letter(one.replicas.vnodes_5x16[0])],
  ],
  ketama: ({ layouts }) => {
    const names = layouts.weighted.map(({ host, port }) => `${host}:${port}`);
    const servers = names.map((name, place) => `${name}*${layouts.weighted[place].weight}`);
    return [`servers=${servers}`, (one) => one.layout === "weighted" && [`${one.hash}`, names[one.server]]];
  },
  postgres: () => ["servers=10", (one) => [signed(64, one.hash), letter(one.remainder[10])]],
  citus: () => ["servers=7&buckets=7", (one) => [`${one.hash}`, letter(one.shard[7])]],
  vitess: ({ layouts }) => [`servers=${layouts.uneven}`, (one) => [one.keyspace_id, one.shard.uneven]],
};

for (const [system, describe] of Object.entries(SYSTEMS)) {
  test(`${system} places its vectors' keys as the real one does`, async ({ page }) => {
    const file = vectors(system);
    const [settings, answer] = describe(file);
    const typeOf = ({ type = "text" }) => type.replace("integer", "bigint");
    for (const type of new Set(file.cases.map(typeOf))) {
      const chosen = file.cases.filter((one) => typeOf(one) === type && answer(one));
      const answers = new Map(chosen.map((one) => [one.key, answer(one)]));
      await open(page, `#/play?strategy=${system}&keytype=${type}&${settings}`);
      expect(await placed(page, [...answers.keys()])).toEqual([...answers.values()]);
    }
  });
}

test("jump and XXH3 follow their vectors", async ({ page }) => {
  function jump(key, count) {
    for (let [state, here] = [key, 0]; ; ) {
      state = BigInt.asUintN(64, state * 2862933555777941757n + 1n);
      const next = Math.trunc((here + 1) * (2 ** 31 / Number((state >> 33n) + 1n)));
      if (next >= count) return here;
      here = next;
    }
  }
  // A link cannot give jump a bare number, so the vectors check this copy, and the copy checks the page.
  for (const { key, bucket } of vectors("jump").cases) expect(jump(BigInt(key), 11)).toBe(bucket[11]);
  const cases = vectors("xxhash").cases.filter(({ seed }) => seed === "0");
  await open(page, "#/play?strategy=jump&servers=11");
  const keys = cases.map(({ key }) => key);
  expect(await placed(page, keys)).toEqual(
    cases.map((one) => [one.xxh3_64, letter(jump(hash(one.key), 11))]),
  );
});

test("every further strategy can be chosen, grown and traced", async ({ page }) => {
  const steps = {
    Jump: "Jumps",
    Rendezvous: "Scores",
    Maglev: "In round",
    "Bounded loads": "cap",
    Redis: "CLUSTER KEYSLOT 'user:10'",
    Kafka: "murmur2",
    Cassandra: "nodetool getendpoints",
    Ketama: "memcached_generate_hash",
    PostgreSQL: "satisfies_hash_partition",
    Citus: "pg_dist_shard",
    Vitess: "hex_keyspace_id",
  };
  await open(page, "#/play?keys=400");
  await press(page, "Add server", "Trace a key");
  for (const [name, step] of Object.entries(steps)) {
    await openMenu(page, "More");
    await press(page, name);
    await expect(page.locator(".more.active > summary")).toContainText(name);
    await expect(headline(page)).toContainText("Adding D moved");
    await expect(trace(page)).toContainText(step);
  }
  await press(page, "Ring");
  expect(await address(page)).toMatchObject({ strategy: "ring", vnodes: "3" });
});

test("Redis says what it follows, marks a hash tag and hands over a slot", async ({ page }) => {
  await open(page, "#/play?strategy=redis");
  await expect(trace(page)).toContainText(/Redis Cluster 7\.0.*up to the operator/);
  await press(page, "Trace a key");
  await field(page, "Key").fill("foo{bar}{<b>}");
  await expect(trace(page).locator("mark")).toHaveText("bar");
  await expect(trace(page)).toContainText("Slot 5061 is on A.");
  await press(page, "Table", "Move to");
  await expect(headline(page)).toContainText("Handing slot 0 to B moved 1 of 16,384 slots");
});

test("a key of the wrong type is named, whether traced or loaded", async ({ page }) => {
  await open(page, "#/play?strategy=postgres");
  await press(page, "int", "Trace a key");
  await field(page, "Key").fill("12x");
  await expect(page.getByRole("alert")).toContainText("“12x” is not an int");
  await field(page, "Key").fill("12");
  await loadKeys(page, "1\n2\nthree\n");
  await expect(page.getByRole("alert")).toContainText("“three” is not an int");
  await expectStats(page, { keys: 30 });
});

test("the comparison offers them, and Reset keeps a system's own default", async ({ page }) => {
  await open(page, "#/compare?strategies=jump,maglev,kafka&do=add");
  await field(page, "Strategy 2").selectOption({ label: "Vitess" });
  await expect(page.locator("[data-strategy=vitess]")).toContainText("got no relief");
  await open(page, "#/play?strategy=citus&buckets=64");
  await button(page, "Reset").click();
  await expect.poll(() => address(page)).toMatchObject({ strategy: "citus", buckets: "32" });
});

test("the topic on real systems joins daily study only once it is turned on", async ({ page }) => {
  await open(page, "#/deck");
  await enter(page, /new cards/i, "999");
  const due = async () => Number((await page.locator(".today h1").innerText()).replace(/\D/g, ""));
  const all = await stat(page, "cards");
  await expect.poll(due).toBeGreaterThan(50);
  expect(await due()).toBeLessThan(all);
  await page.locator("summary", { hasText: "(optional)" }).click();
  await field(page, "Study it daily").check();
  await expect.poll(due).toBe(all);
  await settled(page);
  await page.reload();
  await expect.poll(due).toBe(all);
});
