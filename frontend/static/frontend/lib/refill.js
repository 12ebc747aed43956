/**
 * Replaces what a region holds. A link that had the focus keeps it.
 * @param {Element} region
 * @param {Node[]} content
 */
export function refill(region, ...content) {
  const focused = region.querySelector("a:focus")?.getAttribute("href");
  region.replaceChildren(...content);
  const links = [...region.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}
