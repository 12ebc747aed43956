import { byId } from "../../lib/dom.js";

const TABS = ["moves", "review", "share"];

/** @param {string} chosen */
export function showTab(chosen) {
  for (const name of TABS) {
    byId(`${name}-tab`).setAttribute("aria-pressed", String(name === chosen));
    byId(`${name}-pane`).hidden = name !== chosen;
  }
}

export function bindTabs() {
  for (const name of TABS) byId(`${name}-tab`).onclick = () => {
    showTab(name);
    // In the address, for a reload. Opening the review's tab is not yet asking for the review.
    const address = location.pathname + location.search + (name === "moves" ? "" : `#${name}`);
    history.replaceState({ hasAsked: false, ...history.state }, "", address);
  };
}
