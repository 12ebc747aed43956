// This script marks the finished lessons in the list of lessons.

import { byId, setText } from "../../lib/dom.js";
import { lessonsDone } from "../../net/preferences.js";
import { bindRelaxedDeal } from "./relaxed-deal.js";

/** @param {Element} course */
function showProgressIn(course) {
  const links = [...course.querySelectorAll("a")].filter((link) => link.dataset.lesson);
  const done = lessonsDone();
  const waiting = links.filter((link) => !done.has(link.dataset.lesson ?? ""));
  for (const link of links) link.classList.toggle("done", !waiting.includes(link));
  if (waiting.length === links.length) return;
  setText(`${course.id}-progress`, `${links.length - waiting.length} of ${links.length} done`);
  setText(`${course.id}-continue`, waiting.length ? "Continue" : "Start again");
  byId(`${course.id}-continue`, HTMLAnchorElement).href = (waiting[0] ?? links[0]).href;
}

const showProgress = () => document.querySelectorAll("[data-course]").forEach(showProgressIn);

showProgress();
// Back may restore this page as it was before a lesson.
addEventListener("pageshow", showProgress);
// A cached page hears later of the lessons that were finished on other devices.
addEventListener("viewer-confirmed", showProgress);
bindRelaxedDeal((message) => setText("trouble", message));
