import type { ReactNode } from 'react';

export default function CompareDialog(): ReactNode {
  return null;
}
