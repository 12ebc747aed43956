import { showLocalDays } from "../../lib/local-days.js";
import { followStudies } from "../insights/studying.js";

showLocalDays();
followStudies();
