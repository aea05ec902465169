import type { ReactNode } from 'react';

export function QueueMessages(_: { queue: string }): ReactNode {
  return null;
}
