import type { ReactNode } from 'react';

export default function TestsPanel(): ReactNode {
  return null;
}
