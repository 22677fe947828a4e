// Ranks things by how well they match a few typed letters.
import { fold } from "../rules/tokens.js";

/** @typedef {{title: string, words?: string, detail?: string}} Searchable */

/**
 * Whether the letters of a word appear in a text in order.
 * @param {string} word
 * @param {string} text
 */
function scattered(word, text) {
  let at = 0;
  for (const letter of word) {
    at = text.indexOf(letter, at) + 1;
    if (!at) return false;
  }
  return true;
}

/**
 * @param {string} word
 * @param {string} title
 * @param {Searchable} item
 */
function scoreWord(word, title, { words = "", detail = "" }) {
  if (title.startsWith(word)) return 100;
  if (title.includes(` ${word}`)) return 80;
  const others = fold(words);
  if (` ${others} `.includes(` ${word} `)) return 70;
  if (title.includes(word)) return 60;
  if (others.includes(word)) return 40;
  if (scattered(word, title)) return title[0] === word[0] ? 30 : 10;
  return fold(detail).includes(word) ? 20 : -Infinity;
}

/**
 * The items that match every word of a query, the best first. With no query, all of them as they stand.
 * @template {Searchable} T
 * @param {T[]} items
 * @param {string} query
 * @returns {T[]}
 */
export function rank(items, query) {
  const wanted = fold(query);
  if (!wanted) return items;
  const words = wanted.split(/\s+/);
  return items
    .map((item) => {
      const title = fold(item.title);
      const bonus = title === wanted ? 1000 : -Math.min(title.length, 90) / 10;
      return { item, score: words.reduce((sum, word) => sum + scoreWord(word, title, item), bonus) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
