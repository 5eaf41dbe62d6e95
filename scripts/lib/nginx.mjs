// Finds or installs the nginx that the service's example is tested with.
import { existsSync } from "node:fs";
import { aptCommand } from "./browsers.mjs";
import { fail, run, which } from "./run.mjs";

const ADVICE =
  "The service's tests need nginx (on PATH, or named by VIV_NGINX). On Debian: apt-get install nginx-light";

/** The path of nginx. Throws, naming what to install, if there is none. */
export function findNginx() {
  const path = locate();
  if (!path) throw new Error(ADVICE);
  return path;
}

/** Installs it with apt, as root or through passwordless sudo. Anywhere else it names what to install. */
export function ensureNginx() {
  if (locate()) return;
  const apt = aptCommand();
  if (apt) {
    const [program, ...args] = apt;
    run(program, [...args, "update", "-q"]);
    run(program, [...args, "install", "-q", "-y", "--no-install-recommends", "nginx-light"]);
  }
  if (!locate()) fail(ADVICE);
}

/** @returns {string | undefined} */
function locate() {
  // /usr/sbin is on root's PATH only.
  return process.env.VIV_NGINX || which("nginx") || ["/usr/sbin/nginx"].find((path) => existsSync(path));
}
