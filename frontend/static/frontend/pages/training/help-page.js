// This script keeps a cached help page's header and look in step with the server.

import "../../net/preferences.js";
