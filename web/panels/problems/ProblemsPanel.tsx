import type { ReactNode } from 'react';

export default function ProblemsPanel(): ReactNode {
  return null;
}
