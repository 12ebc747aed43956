import { showLocalDays } from "../../lib/local-days.js";

showLocalDays();
