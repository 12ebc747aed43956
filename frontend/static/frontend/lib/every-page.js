// This script lists what runs on every page. The server bundles it into one file.

import "./once.js";
import "./menu.js";
import "./cached-page.js";
import "./installation.js";
