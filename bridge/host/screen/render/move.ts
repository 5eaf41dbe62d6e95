// What goes from a sandbox's old frame to its new one. A frame that does not answer has nothing to hand on.
import { ignore } from "../../tasks.js";
import type { Build } from "../compiler/build.js";
import type { Connection } from "../link/connection.js";
import { extend } from "../link/extend.js";

/**
 * Gives `to` what its source needs before it starts, and resolves to the step for when it has.
 * `base` is the build in `from` whose sites the new one continues.
 */
export async function move(
  from: Connection,
  to: Connection,
  { result }: Build,
  base: Build | undefined,
  fresh: boolean,
) {
  const { page, modules } = result.linked!;
  const isPage = !!page && !!base?.result.linked!.page;
  const state = !fresh && modules.some(({ mentions }) => mentions.includes("state"));
  const luggage = await extend(from).ask("pack", { state, page: isPage, fresh }).catch(ignore);
  if (luggage) extend(to).tell("unpack", luggage);
  return async () => {
    const place = await from.ask("place", { fresh: fresh || !isPage }).catch(ignore);
    if (place) await extend(to).ask("takePlace", place).catch(ignore);
  };
}
