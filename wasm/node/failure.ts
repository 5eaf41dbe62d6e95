export const SUCCESS = 0;
export const BAD_SOURCE = 1;
export const BAD_USE = 2;

/** A failure that the user can mend. It is printed as one line, with no stack. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = BAD_USE) {
    super(message);
    this.exitCode = exitCode;
  }
}

const SYSTEM_ERRORS: Record<string, string> = {
  EACCES: "permission denied",
  EADDRINUSE: "the port is in use; choose another with --port",
  EADDRNOTAVAIL: "this machine has no such address",
  EEXIST: "a file is in the way of a folder",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  ENOTFOUND: "no such host",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
};

/** Words a system error for a person: `cannot read App.tsx: no such file or folder`. */
export function systemFailure(action: string, error: unknown): Failure {
  const { code, message } = error as NodeJS.ErrnoException;
  return new Failure(`cannot ${action}: ${SYSTEM_ERRORS[code ?? ""] ?? message}`);
}

/** Runs a file-system call, and turns its error into a `Failure`. */
export function attempt<T>(action: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw systemFailure(action, error);
  }
}
