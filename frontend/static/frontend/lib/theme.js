// This classic script applies the player's chosen look. It runs in the head, so that the first paint already has it.
{
  const KEY = "freecell.preferences";
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const chosen = { theme: "system", felt: "green", four_colour: false, large_print: false, left_handed: false, animation: true };

  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem(KEY) ?? "{}");
    } catch {
      return {};
    }
  };

  /** @param {Partial<Preferences>} changes */
  const applyLook = (changes) => {
    const { theme, felt, four_colour, large_print, left_handed, animation } = Object.assign(chosen, changes);
    const isDark = theme === "system" ? systemIsDark.matches : theme === "dark";
    root.dataset.theme = isDark ? "dark" : "light";
    root.dataset.felt = felt;
    root.classList.toggle("four-colour", four_colour);
    root.classList.toggle("large-print", large_print);
    root.classList.toggle("left-handed", left_handed);
    root.classList.toggle("no-animation", !animation);
    // A phone paints its own bar in the theme colour, which should match ours.
    document.querySelector('[name="theme-color"]')?.setAttribute("content", getComputedStyle(root).getPropertyValue("--chrome"));
  };

  systemIsDark.addEventListener("change", () => applyLook({}));
  addEventListener("preferences", (event) => applyLook(/** @type {CustomEvent} */ (event).detail));
  addEventListener("storage", ({ key, newValue }) => key === KEY && applyLook(JSON.parse(newValue ?? "{}")));
  applyLook({ ...JSON.parse(document.getElementById("viewer")?.textContent ?? "{}").preferences, ...stored() });
}
