// How a ready-made capability refuses a call.
import { CAPABILITY_DENIED, INVALID_PARAMS, RpcError } from "../protocol/errors.js";

export function valid(condition: unknown, message: string): asserts condition {
  if (!condition) throw new RpcError(INVALID_PARAMS, message);
}

export function permit(condition: unknown, message: string): asserts condition {
  if (!condition) throw new RpcError(CAPABILITY_DENIED, message);
}
