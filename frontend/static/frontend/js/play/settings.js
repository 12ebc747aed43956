import { prefer, preferences } from "../preferences.js";
import { byId, openDialog } from "./dom.js";

export function openSettings() {
  const autoPlay = byId("auto-play", HTMLInputElement);
  const fourColour = byId("four-colour", HTMLInputElement);
  const theme = byId("theme", HTMLSelectElement);
  autoPlay.checked = preferences.autoPlay;
  fourColour.checked = preferences.fourColour;
  theme.value = preferences.theme;
  byId("settings-dialog").onchange = () =>
    prefer({ autoPlay: autoPlay.checked, fourColour: fourColour.checked, theme: theme.value });
  openDialog("settings-dialog");
}
