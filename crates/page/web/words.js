// The routes' messages are also the command line's. Here they get the page's terms.

/** @type {[RegExp, string][]} */
const TERMS = [
  [/use --format pg/g, "the page plays no such file"],
  [/use --format edges/g, "set Format to text"],
  [/--format (\w+) reads the file/g, "Format $1 reads the text"],
  [/(?:use )?--format (\w+)/g, "set Format to $1"],
  [/ or a networkx MultiGraph/g, ""],
  [/leave the family out$/g, "read it as sets, with no family"],
  [/name a family after it, such as `cycle`/g, "say that the text is a graph"],
  [/`avoider list` has them all/g, "the field lists them all"],
  [/use `play` to try strategies/g, "Watch tries strategies"],
  [/ or a larger --memory/g, ""],
  [/solve --proof writes one/g, "Save a proof writes one"],
  [/--seed/g, "the seed"],
  [/\binterrupted\b(?=$|[ .])/g, "the server is gone: it was stopped"],
  [/`/g, '"'],
];

/** @param {string} text */
export const inPageTerms = (text) =>
  TERMS.reduce((text, [theirs, ours]) => text.replace(theirs, ours), text);

/** @param {string} text */
export function sentence(text) {
  const plain = inPageTerms(text);
  // A board's name, such as hex:4, keeps its case.
  const opened = plain.replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase());
  return /[.?]$/.test(opened) ? opened : `${opened}.`;
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");
