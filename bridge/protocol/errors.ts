/** The name is not granted. */
export const METHOD_NOT_FOUND = -32601;
/** The arguments are not what the method takes. */
export const INVALID_PARAMS = -32602;
/** A handler threw, or no answer came in time. */
export const INTERNAL_ERROR = -32603;
/** A handler, or a person, refused one call. */
export const CAPABILITY_DENIED = -32000;
/** The sandbox, or the revision that made the call, is gone. */
export const ENDPOINT_CLOSED = -32001;
/** The generated code is at fault; `data.diagnostics` says where. */
export const GENERATED_CODE_FAULT = -32002;
/** The element is no longer on the screen; `data.refs` says which. */
export const STALE_ELEMENT_REFERENCE = -32003;

/** An error that crosses the bridge. Its code, message and data cross; its stack does not. */
export class RpcError extends Error {
  override name = "RpcError";
  readonly code: number;
  readonly data?: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    if (data !== undefined) this.data = data;
  }
}

/** The message of anything that can be thrown. */
export function messageOf(thrown: unknown): string {
  try {
    const message = (thrown as { message?: unknown } | null)?.message;
    return typeof message === "string" ? message : String(thrown);
  } catch {
    return "A value that cannot be printed was thrown.";
  }
}
