// This classic script applies the player's chosen look. It runs in the head, so that the first paint already has it.
{
  const KEY = "freecell.preferences";
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const chosen = { theme: "system", four_colour: false, animation: true };

  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem(KEY) ?? "{}");
    } catch {
      return {};
    }
  };

  /** @param {Partial<Preferences>} changes */
  const applyLook = (changes) => {
    const { theme, four_colour, animation } = Object.assign(chosen, changes);
    const isDark = theme === "system" ? systemIsDark.matches : theme === "dark";
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    document.documentElement.classList.toggle("four-colour", four_colour);
    document.documentElement.classList.toggle("no-animation", !animation);
  };

  systemIsDark.addEventListener("change", () => applyLook({}));
  addEventListener("preferences", (event) => applyLook(/** @type {CustomEvent} */ (event).detail));
  addEventListener("storage", ({ key, newValue }) => key === KEY && applyLook(JSON.parse(newValue ?? "{}")));
  applyLook({ ...JSON.parse(document.getElementById("viewer")?.textContent ?? "{}").preferences, ...stored() });
}
