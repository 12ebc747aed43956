import { isSealed } from "../../net/sealed-deals.js";
import { isUnassisted } from "../../net/unassisted.js";
import { LocalCurio } from "../../solver/local-curio.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * Returns whether the device's solver may look at a game. A pasted board could be a position of a sealed deal,
 * which only the server can tell.
 * @param {{ deal: number | null, isUnassisted: boolean }} game
 */
export const maySolveOnDevice = ({ deal, isUnassisted }) => !isUnassisted && deal !== null && !isSealed(deal);

/**
 * Makes the adviser that gives a game's hints while the server cannot be reached.
 * @param {Rules} rules
 * @param {FullState} state
 * @returns {Adviser}
 */
export function deviceAdviser(rules, state) {
  const curio = new LocalCurio(rules);
  return {
    objection() {
      if (maySolveOnDevice({ deal: state.deal, isUnassisted: isUnassisted(state) })) return "";
      if (state.deal === null) return "Curio needs the server for a pasted board, and it cannot be reached. Ask again once it is back.";
      return "This deal was in an open contest when the server was last reached, so Curio gives no hints on it.";
    },
    advise: (timeline, options) => curio.advise(timeline, options),
  };
}
