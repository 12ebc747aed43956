// A file that is chosen, or dropped anywhere on the page.

/**
 * @param {HTMLInputElement} chooser
 * @param {HTMLElement} target lights up while a file is dragged
 * @param {(file: File) => void} take
 */
export function acceptFiles(chooser, target, take) {
  chooser.addEventListener("change", () => chooser.files?.[0] && take(chooser.files[0]));
  // So that choosing the same file again, once corrected, reads it again.
  chooser.addEventListener("click", () => (chooser.value = ""));

  // On the whole page, because a near miss would have the browser leave to show the file.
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
