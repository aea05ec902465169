import type { ReactNode } from 'react';

export default function ExportDialog(): ReactNode {
  return null;
}
