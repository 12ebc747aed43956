// This script keeps an admin page's `data-live` parts up to date, for as long as any of them is busy.

const EVERY_MS = 1000;

/** This holds the markup that the server last sent for each part. An unchanged part is left alone, and keeps the focus. */
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function update(part, fresh) {
  if (shown.get(part.id) === fresh.outerHTML) return;
  shown.set(part.id, fresh.outerHTML);
  const ticked = new Set([...part.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value));
  const scrolled = part.querySelector(".scrolls")?.scrollTop ?? 0;
  part.setAttribute("data-live", fresh.getAttribute("data-live") ?? "");
  part.replaceChildren(...fresh.childNodes);
  for (const box of part.querySelectorAll("input")) box.checked = ticked.has(box.value);
  part.querySelector(".scrolls")?.scrollTo({ top: scrolled });
}

async function refresh() {
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) update(part, fresh);
  }
}

async function follow() {
  while (document.querySelector('[data-live="busy"]')) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    if (!document.hidden) await refresh();
  }
}

follow();
