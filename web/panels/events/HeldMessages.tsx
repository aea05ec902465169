import type { ReactNode } from 'react';

export function HeldMessages(_: { consumer: string }): ReactNode {
  return null;
}
