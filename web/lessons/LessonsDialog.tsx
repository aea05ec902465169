import type { ReactNode } from 'react';

export default function LessonsDialog(): ReactNode {
  return null;
}
