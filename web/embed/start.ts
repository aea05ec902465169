import type { ComponentType } from 'react';
import { replaceDocument } from '../state/document.ts';
import { reportNotOpened } from '../storage/open.ts';
import { files } from '../worker/client.ts';
import { Embed } from './Embed.tsx';

async function showLink(): Promise<void> {
  try {
    const { scenario } = await files.readLink(location.hash);
    replaceDocument(scenario, scenario.hosts[0].name, 'start');
  } catch (error) {
    reportNotOpened('The link', error);
  }
}

/** Shows the document in the address, and neither reads nor writes a stored one. */
export async function startEmbed(): Promise<ComponentType> {
  addEventListener('hashchange', () => void showLink());
  await showLink();
  return Embed;
}
