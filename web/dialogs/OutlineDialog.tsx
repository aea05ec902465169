import type { ReactNode } from 'react';

export default function OutlineDialog(): ReactNode {
  return null;
}
