export const LIMITS = {
  /** Of a file, and of a link once unpacked. */
  bytes: 64 * 1024 * 1024,
  nesting: 64,
  /** In any one list: exchanges, queues, bindings, steps and so on. */
  items: 500_000,
} as const;

export const TOO_LARGE = `is larger than ${LIMITS.bytes / 1024 / 1024} MB, the most that Warren opens`;
