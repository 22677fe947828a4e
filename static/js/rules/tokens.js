// How names are spelt and compared, as package formula has it. graph/testdata/rules.json holds the two together.

export const KEYWORDS = ["true", "false", "and", "or", "not"];

const BLANK = String.raw`[\p{White_Space}\ufeff\u200b\u200e\u200f]`;
const INNER = String.raw`(?:[\p{L}\p{M}\p{Nd}_]|\u200c|\u200d)`;
const WORD = String.raw`[\p{L}_]${INNER}*`;
const NUMBER = String.raw`\d+(?:\.\d*)?(?:[eE][-+−]?\d+)?(?:${INNER}|\.)*`;

const BLANKS = new RegExp(`${BLANK}+`, "u");
const ONE_WORD = new RegExp(`^${WORD}$`, "u");
const TOKEN = new RegExp(String.raw`(${NUMBER})|(${WORD})|\[([^\[\]]*)\]|(?!${BLANK})[^]`, "gu");
const LISTED = new RegExp(String.raw`${BLANK}*(?:\[[^\[\]]*(?=\]))?[^,]*`, "gu");
const FIELD_AT_END = new RegExp(String.raw`(?:\[([^\[\]]+)\]|(?<!${INNER})(${WORD}))\.(${WORD})?$`, "u");
const DOTTED_AT_END = new RegExp(String.raw`\.(${WORD})?$`, "u");
const NAME_AT_END = new RegExp(String.raw`(?:\[[^\[\]]*|(?<!${INNER}|\.)${WORD})$`, "u");
const NUMBER_AT_END = new RegExp(String.raw`(?<!${INNER})\d[\w.]*\s*$`, "u");

/**
 * The key under which a name is looked up, whatever its letter case, its spacing and the encoding of its accents.
 * @param {string} name
 */
export function fold(name) {
  if (/^[!-~]*$/.test(name)) return name.toLowerCase();
  const spaced = name.split(BLANKS).filter(Boolean).join(" ").normalize("NFD").toLowerCase();
  // Going by way of capitals joins ß with ss, as Unicode's folding does. That alone keeps ı apart from i.
  const folded = spaced.replace(/[^ı]+/g, (letters) => letters.toUpperCase().toLowerCase());
  return folded.replaceAll("ς", "σ").normalize();
}

/**
 * A name as a formula spells it: in square brackets, unless it is one plain word.
 * @param {string} name
 */
export const quote = (name) => (ONE_WORD.test(name) && !KEYWORDS.includes(name.toLowerCase()) ? name : `[${name}]`);

/**
 * The tokens of any text. Numbers are all alike, and a symbol has one character.
 * @param {string} text
 */
function scan(text) {
  /** @type {{kind: "number" | "word" | "bracketed" | "symbol", text: string, start: number, end: number}[]} */
  const tokens = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [whole, number, word, bracketed] = match;
    const [last, place] = [tokens.at(-1), { start: match.index, end: TOKEN.lastIndex }];
    const afterValue = last && (last.kind !== "symbol" || [")", "）", "]", "true", "false"].includes(last.text));
    if (number) tokens.push({ kind: "number", text: number, ...place });
    else if (word && (last?.text === "." || !KEYWORDS.includes(word.toLowerCase()))) {
      tokens.push({ kind: "word", text: word, ...place });
    } else if (bracketed === undefined) tokens.push({ kind: "symbol", text: whole.toLowerCase(), ...place });
    else if (!afterValue) tokens.push({ kind: "bracketed", text: bracketed, ...place });
    else {
      // After a value, brackets hold an index, which is a formula.
      tokens.push({ kind: "symbol", text: "[", ...place });
      TOKEN.lastIndex = match.index + 1;
    }
  }
  return tokens;
}

/**
 * The tokens that are names. Fields and functions are not.
 * @param {string} formula
 */
function nameTokens(formula) {
  const tokens = scan(formula);
  const isSymbol = (/** @type {number} */ at, /** @type {string[]} */ ...texts) =>
    tokens[at]?.kind === "symbol" && texts.includes(tokens[at].text);
  return tokens.filter(({ kind, text }, at) => {
    const inLibrary = /^mathf?$/i.test(text) && isSymbol(at + 1, ".") && tokens[at + 2]?.kind === "word";
    const isName = kind === "bracketed" || (kind === "word" && !isSymbol(at + (inLibrary ? 3 : 1), "(", "（"));
    return isName && !isSymbol(at - 1, ".");
  });
}

/**
 * The names that a formula reads, even one that does not parse.
 * @param {string} formula
 */
export const namesInFormula = (formula) => nameTokens(formula).map(({ text }) => text);

/**
 * The names that a list such as "Farm, Wizard tower, Mines[level]" reads. Only one with a comma needs square brackets.
 * @param {string} list
 */
export const namesInList = (list) =>
  (list.match(LISTED) ?? []).filter(fold).flatMap((entry) => (entry.includes("[") ? namesInFormula(entry) : [entry]));

/**
 * Cuts a list such as "Wood: 3, Stone: min(2, Level)" into pieces that join up to it again. Each has the kind of field that it is like.
 * @param {string} list
 */
export function piecesOfAmounts(list) {
  const pieces = [{ text: "", field: "names" }];
  let depth = 0;
  for (const letter of list) {
    const piece = pieces[pieces.length - 1];
    depth = Math.max(0, depth + Number("([（".includes(letter)) - Number(")]）".includes(letter)));
    if (depth === 0 && (letter === "," || (letter === ":" && piece.field === "names"))) {
      pieces.push({ text: letter, field: "text" }, { text: "", field: letter === "," ? "names" : "formula" });
    } else piece.text += letter;
  }
  return pieces;
}

/**
 * Whatever in a text may be a name or a unit's field, folded, whether it is a formula or a list.
 * @param {string} text
 */
export function mentions(text) {
  const words = scan(text).filter(({ kind }) => kind === "word" || kind === "bracketed");
  return words.length > 0
    ? [...words.map((word) => word.text), ...namesInList(text.replaceAll(":", ",")), ...namesInList(text)].map(fold)
    : [];
}

/**
 * Rewrites the names that a formula or a list of names reads.
 * @param {string} text
 * @param {string | undefined} field The kind of field that holds it.
 * @param {(folded: string) => string | undefined} renamed
 * @returns {string}
 */
export function withRenames(text, field, renamed) {
  if (field === "amounts") {
    return piecesOfAmounts(text)
      .map((piece) => withRenames(piece.text, piece.field, renamed))
      .join("");
  }
  if (field === "names") {
    return text.replace(LISTED, (entry) => {
      if (entry.includes("[")) return withRenames(entry, "formula", renamed);
      const name = renamed(fold(entry));
      return name === undefined ? entry : entry.replace(entry.trim(), () => name);
    });
  }
  if (field !== "formula" || text.trimStart().startsWith('"')) return text;
  return nameTokens(text).reduceRight((rest, token) => {
    const name = renamed(fold(token.text));
    if (name === undefined) return rest;
    return rest.slice(0, token.start) + (token.kind === "word" ? quote(name) : `[${name}]`) + rest.slice(token.end);
  }, text);
}

/**
 * The name before the brackets that a text ends with or, if they are `open`, within: Stages in "Stages[2]".
 * @param {string} text
 * @param {boolean} open
 */
function indexedAtEnd(text, open) {
  let depth = open ? 1 : 0;
  const tokens = scan(text).reverse();
  if (tokens[0]?.kind !== "symbol" || tokens[0].text !== (open ? "[" : "]")) return undefined;
  for (const { kind, text } of tokens) {
    if (kind === "symbol" && (text === "]" || (text === "[" && depth > 0))) depth += text === "]" ? 1 : -1;
    else if (depth === 0) return kind === "word" || kind === "bracketed" ? text : undefined;
  }
  return undefined;
}

/**
 * What is being typed at the end of a formula: a name, or with an `owner`, a field.
 * A name that begins the brackets after another is `within` that one.
 * @param {string} before
 * @returns {{typed: string, owner?: string, within?: string}} `typed` is empty where no name can stand.
 */
export function typedAtEnd(before) {
  const dotted = DOTTED_AT_END.exec(before);
  const table = dotted && indexedAtEnd(before.slice(0, dotted.index), false);
  if (table) return { typed: dotted[1] ?? "", owner: table };
  const field = FIELD_AT_END.exec(before);
  if (field) return { typed: field[3] ?? "", owner: field[1] ?? field[2] };
  let typed = NAME_AT_END.exec(before)?.[0] ?? "";
  const start = before.length - typed.length;
  const opens = typed.startsWith("[") && indexedAtEnd(before.slice(0, start + 1), true);
  if (opens) typed = NAME_AT_END.exec(typed.slice(1))?.[0] ?? "";
  const lead = before.slice(0, before.length - typed.length);
  const within = indexedAtEnd(lead, true);
  if (within) return { typed, within };
  // What follows a number is its unit, and never a name.
  return { typed: NUMBER_AT_END.test(lead) ? "" : typed };
}

/**
 * Whether a text is one number, however it is spelt, as 5 days is, or else is no formula at all.
 * @param {string} text
 */
export const isOneNumber = (text) =>
  /^\s*≈?[-+−]?\.?\d(?:[\d.,:\s\p{L}]|(?<=\d[eE])[-+])*%?\s*$/u.test(text) && !/\s(and|or)\s/i.test(text);
