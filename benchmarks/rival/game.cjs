// FreeCell as a boardgame.io game: the same moves, checks and automatic finish as ours.
const { INVALID_MOVE } = require("boardgame.io/core");
const { original } = require("immer");

const MOVE = /^([1-8a-d])([1-8a-dh])(?:v([1-9a-f]))?$/;

const rank = (card) => "A23456789TJQK".indexOf(card[0]) + 1;
const isRed = (card) => "DH".includes(card[1]);
const stacks = (card, onto) => rank(card) + 1 === rank(onto) && isRed(card) !== isRed(onto);
const isColumn = (name) => name <= "8";
const empty = (piles) => piles.filter((pile) => !pile.length).length;

/** A cell is a pile of at most one card. */
const pileOf = (board, name) =>
  isColumn(name) ? board.columns[name - 1] : board.cells["abcd".indexOf(name)];

const copyOf = ({ columns, cells, foundations, moves }) => ({
  columns: columns.map((pile) => [...pile]),
  cells: cells.map((pile) => [...pile]),
  foundations: { ...foundations },
  moves,
});

function sendHome(board, pile) {
  const card = pile.at(-1);
  if (!card || board.foundations[card[1]] + 1 !== rank(card)) return false;
  board.foundations[pile.pop()[1]] += 1;
  return true;
}

function shift(board, source, target, spelledCount) {
  const from = pileOf(board, source);
  if (!from.length || source === target) return false;
  if (target === "h") return sendHome(board, from);
  const to = pileOf(board, target);
  const onto = to.at(-1);
  const count = onto ? rank(onto) - rank(from.at(-1)) : parseInt(spelledCount ?? "1", 16);
  if (count < 1 || count > from.length) return false;
  const run = from.slice(-count);
  const room = (empty(board.cells) + 1) << (empty(board.columns) - (onto ? 0 : 1));
  const fits = isColumn(target)
    ? count <= room && (!onto || stacks(run[0], onto))
    : count === 1 && !onto;
  if (!fits || !run.every((card, index) => !index || stacks(card, run[index - 1]))) return false;
  to.push(...from.splice(-count));
  return true;
}

const isWon = (board) => Object.values(board.foundations).every((height) => height === 13);

/** The won board, if every card can go straight home. */
function finished(board) {
  const end = copyOf(board);
  const piles = [...end.columns, ...end.cells];
  while (piles.some((pile) => sendHome(end, pile))) end.moves += 1;
  return isWon(end) ? end : null;
}

module.exports = {
  name: "freecell",
  // Its undo stores every earlier state again with each move, which would slow it down.
  disableUndo: true,
  setup: (_, columns) => ({
    columns,
    cells: [[], [], [], []],
    foundations: { C: 0, D: 0, H: 0, S: 0 },
    moves: 0,
  }),
  moves: {
    move({ G }, text) {
      // A plain copy is quicker than the draft that the framework offers.
      const board = copyOf(original(G));
      const parts = MOVE.exec(text);
      if (!parts || !shift(board, ...parts.slice(1))) return INVALID_MOVE;
      board.moves += 1;
      return finished(board) ?? board;
    },
  },
  endIf: ({ G }) => (isWon(G) ? "won" : undefined),
};
