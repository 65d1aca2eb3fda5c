// The ready-made games of each view. The first is the one that it opens with.

/** @import { Settings } from "./address.js" */

/** @type {Record<string, Settings>} */
export const PLAY = {
  Sim: { board: "K6", family: "triangle", game: "avoider-avoider" },
  "The cycle game on K6": { board: "K6", family: "cycle", bias: "1:6" },
  "{w, x} and {y, z}": { text: "w x\ny z", bias: "1:2" },
  "Stay planar against trap": { board: "K12", family: "non-planar", bias: "1:2", opponent: "trap" },
  Hex: { board: "hex:4", game: "maker-breaker" },
  "Tic-tac-toe": { board: "row:3x3,3", game: "maker-maker" },
  "Dominate a grid": { board: "grid:3x4", family: "dominating-set", game: "maker-breaker" },
  "Waiter forces a triangle": {
    board: "K5",
    family: "triangle",
    game: "waiter-client",
    side: "enforcer",
  },
  "Client builds a cycle": { board: "K6", family: "cycle", game: "client-waiter" },
  "A matching in 4 rounds": {
    board: "K6",
    family: "perfect-matching",
    game: "maker-breaker",
    rounds: "4",
  },
};

const FOREST = { family: "two-cycles", avoider: "forest", enforcer: "starve" };
const BALANCED = { board: "K200", family: "two-cycles", bias: "1.2n", avoider: "balanced" };
const PERFECT = { avoider: "perfect", enforcer: "perfect" };

/** @type {Record<string, Settings>} */
export const WATCH = {
  "A forest grows": { board: "K150", bias: "0.8n", ...FOREST },
  "K1000000 at 2n": { board: "K1000000", bias: "2n", ...FOREST },
  "Theorem 1.1": { board: "K1000000", bias: "200 n ln n", ...FOREST },
  "Question 4.1, answered": { board: "K100000", bias: "linear", ...FOREST, avoider: "cubes" },
  "Balanced against squeeze": { ...BALANCED, enforcer: "squeeze" },
  "Balanced against smother": { ...BALANCED, enforcer: "smother" },
  "Planarity against trap": {
    board: "K60",
    family: "non-planar",
    bias: "0.5n",
    avoider: "planar",
    enforcer: "trap",
  },
  "Sim, played perfectly": { board: "K6", family: "triangle", game: "avoider-avoider", ...PERFECT },
  "Hex, played perfectly": { board: "hex:5", game: "maker-breaker", ...PERFECT },
  "Waiter's spanning tree": { board: "K6", family: "connected", game: "waiter-client", ...PERFECT },
};

/** @type {Record<string, Settings>} */
export const THRESHOLDS = {
  Cycles: { board: "K4..K7", family: "cycle" },
  Triangles: { board: "K4..K9", family: "triangle" },
  "Spanning trees, monotone": { board: "K4..K8", family: "connected", rules: "monotone" },
  "Maker's Hamilton cycle": { board: "K5..K8", family: "hamiltonian", game: "maker-breaker" },
  "Waiter's spanning tree": { board: "K4..K6", family: "connected", game: "waiter-client" },
  "How long Hex lasts": { board: "hex:2..hex:4", game: "maker-breaker", cells: "length" },
};
