import { keepRowsLive } from "./live-rows.js";

keepRowsLive("leaderboard");
