// The members of `$viv` by which a file's code says which hook it calls, and where a component's props come from.
import type { FileView } from "../../../../bridge/protocol/renderer.js";
import { nextPropsOf, renderingFiber, twinOf } from "../internals.js";
import { noteArrival } from "./dropped.js";
import { edit } from "./edit.js";
import { noteOrigin, type Props } from "./props.js";
import { type HookSite, type Input, readInput, readSites, type WrittenInput, type WrittenOwner } from "./sites.js";
import { enterSite } from "./succession.js";

const NO_ARGUMENTS: never[] = [];

export function hookHelpers({ name: filename, hashes }: FileView): object {
  let sites: HookSite[] = [];
  let elements: Map<string, Input>[] = [];
  return {
    hooks(owners: WrittenOwner[], given: [name: string, WrittenInput][][]) {
      sites = readSites(filename, owners, hashes);
      elements = given.map((props) => new Map(props.map(([name, input]) => [name, readInput(input, hashes)])));
    },
    /** It is spread after a call's last argument. So it runs just before the call, which stays as it was written. */
    hook(number: number): never[] {
      const fiber = renderingFiber();
      if (fiber && !twinOf(fiber)) noteArrival(fiber, sites[number]!.owner.declaration, edit.pending);
      enterSite(sites[number]!);
      return NO_ARGUMENTS;
    },
    props(number: number, props: Props): Props {
      const fiber = renderingFiber();
      noteOrigin(props, { inputs: elements[number]!, above: fiber ? nextPropsOf(fiber) : undefined });
      return props;
    },
  };
}
