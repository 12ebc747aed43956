import { keepFresh } from "./fresh.js";

keepFresh(30_000);
