import type { ReactNode } from 'react';

export default function ImportDialog(): ReactNode {
  return null;
}
