// A classic script in the head, so that the first paint already has the chosen look.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem("freecell.preferences") ?? "{}");
    } catch {
      return {};
    }
  };

  const applyLook = () => {
    const { theme = "system", fourColour = false } = stored();
    const isDark = theme === "system" ? systemIsDark.matches : theme === "dark";
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    document.documentElement.classList.toggle("four-colour", fourColour);
  };

  systemIsDark.addEventListener("change", applyLook);
  addEventListener("preferences", applyLook);
  addEventListener("storage", applyLook);
  applyLook();
}
