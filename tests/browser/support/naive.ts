// The manual's placement rules, written plainly and on another XXH3, to check the app against.

import { createXXHash3 } from "hash-wasm";

const hasher = await createXXHash3();

export const hash = (text: string) => BigInt(`0x${hasher.init().update(text).digest("hex")}`);

export const users = (count: number) => Array.from({ length: count }, (_, number) => `user:${number}`);

type Rule = (key: string) => string;

export function modulo(servers: Iterable<string>): Rule {
  const names = [...servers];
  return (key) => names[Number(hash(key) % BigInt(names.length))];
}

export function ring(servers: Iterable<string>, vnodes: number, weights: Record<string, number> = {}): Rule {
  const pointsOf = (name: string) =>
    Array.from({ length: vnodes * (weights[name] ?? 1) }, (_, number) => ({
      name,
      at: hash(`${name}#${number}`),
    }));
  const points = [...servers].flatMap(pointsOf).sort((a, b) => Number(a.at - b.at));
  return (key) => {
    const position = hash(key);
    return (points.find(({ at }) => at >= position) ?? points[0]).name;
  };
}

/** How many keys each server owns. Servers with none are left out. */
export function tally(keys: string[], owner: Rule) {
  const counts: Record<string, number> = {};
  for (const name of keys.map(owner)) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export const moved = (keys: string[], before: Rule, after: Rule) =>
  keys.filter((key) => before(key) !== after(key)).length;
