import type { ReactNode } from 'react';

export function DiffOverlay(): ReactNode {
  return null;
}
