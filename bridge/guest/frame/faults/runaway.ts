/** What a guard throws at code that does not yield. `revision` is the id of the one that `loops` are in. */
export class RunawayError extends Error {
  override name = "RunawayError";
  constructor(
    readonly revision: number,
    readonly loops: { module: number; mark: number }[],
    limitMs: number,
  ) {
    super(`This code ran for more than ${limitMs} ms without yielding, and was stopped.`);
  }
}
