/** Where the bootstrap leaves the port. */
export interface PortHolder {
  __vivariumPort?: MessagePort;
}

/** The frame's end of the private channel. A runtime takes it once, before any generated code can. */
export function takePort(): MessagePort {
  const holder = self as PortHolder;
  const port = holder.__vivariumPort!;
  delete holder.__vivariumPort;
  return port;
}
