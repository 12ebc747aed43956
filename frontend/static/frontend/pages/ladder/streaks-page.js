import { showLocalTimes } from "../../lib/local-times.js";

showLocalTimes();
