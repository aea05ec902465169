import type { ReactNode } from 'react';

export default function EventsPanel(): ReactNode {
  return null;
}
