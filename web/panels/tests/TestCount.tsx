import type { ReactNode } from 'react';

export function TestCount(): ReactNode {
  return null;
}
