import { byId } from "../../lib/dom.js";

const TABS = ["moves", "review", "analysis", "share"];

/** @param {string} chosen */
export function showTab(chosen) {
  for (const name of TABS) {
    byId(`${name}-tab`).setAttribute("aria-pressed", String(name === chosen));
    byId(`${name}-pane`).hidden = name !== chosen;
  }
}

/** Shows the tab that the address names, if the page offers it. */
export function showTabInAddress() {
  showTab(TABS.find((name) => location.hash === `#${name}` && !byId(`${name}-tab`).hidden) ?? "moves");
}

export function bindTabs() {
  for (const name of TABS) byId(`${name}-tab`).onclick = () => {
    showTab(name);
    // The tab goes in the address, so that a reload keeps it. Opening the review's tab does not ask for the review.
    const address = location.pathname + location.search + (name === "moves" ? "" : `#${name}`);
    history.replaceState({ hasAsked: false, ...history.state }, "", address);
  };
}
