/**
 * The one window message that the inner document accepts. Served frames outlive releases, so this shape is fixed.
 * Its first port takes the outcome, `"load"`, `"error"` or `"style"`, and later `"pagehide"`; the second is the
 * runtime's own.
 */
export type BootMessage = [policy: string, runtime: string, needsStyles?: boolean];
