// This module accepts a file that is chosen, or dropped anywhere on the page.

/**
 * @param {HTMLInputElement} chooser
 * @param {HTMLElement} target lights up while a file is dragged
 * @param {(file: File) => void} take
 */
export function acceptFiles(chooser, target, take) {
  chooser.addEventListener("change", () => chooser.files?.[0] && take(chooser.files[0]));
  // The choice is cleared, so that choosing the same file again, once corrected, reads it again.
  chooser.addEventListener("click", () => (chooser.value = ""));

  // The whole page takes drops, because after a near miss the browser would leave to show the file.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("awaiting-drop");
  });
  addEventListener("dragleave", () => target.classList.remove("awaiting-drop"));
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    target.classList.remove("awaiting-drop");
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}
