// Installs the programs that the tests drive, as `npm test` would.
import { ensureBrowsers } from "./lib/browsers.mjs";
import { ensureNginx } from "./lib/nginx.mjs";

ensureBrowsers();
ensureNginx();
