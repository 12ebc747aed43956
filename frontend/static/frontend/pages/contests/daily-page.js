import { keepFresh } from "./auto-refresh.js";

keepFresh(30_000);
