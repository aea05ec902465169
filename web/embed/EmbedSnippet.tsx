import type { ReactNode } from 'react';

export function EmbedSnippet(_: { fragment: string }): ReactNode {
  return null;
}
