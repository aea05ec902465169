/** What keeps a run's memory bounded. docs/limits.md states these figures. */
export const CAPACITY = {
  /** Copies in queues, with consumers or delayed, at which producers are blocked, as by RabbitMQ's memory alarm. */
  blockAt: 200_000,
  unblockAt: 180_000,
  /** Consumers and dead letters are never blocked, so past this many copies what they send is dropped. */
  dropAt: 400_000,
  streamLength: 50_000,
  rememberedEvents: 1_100_000,
} as const;
