import type { ReactNode } from 'react';

export default function BindingsDialog(): ReactNode {
  return null;
}
