import type { ReactNode } from 'react';

export function WaysIn(_: { queue: string }): ReactNode {
  return null;
}
