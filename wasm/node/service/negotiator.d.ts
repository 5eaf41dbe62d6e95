// The published types of this package lack `preferred`.
declare module "negotiator" {
  export default class Negotiator {
    constructor(request: { headers: import("node:http").IncomingHttpHeaders });
    /** Those of `available` that the client takes, best first. `preferred` orders those that it likes equally. */
    encodings<Name extends string>(available: readonly Name[], options: { preferred: readonly Name[] }): Name[];
  }
}
