import { decodeLink, encodeLink, LONG_LINK } from '../../../src-core/formats/permalink.ts';
import { toCompactFile } from '../../../src-core/scenario/compact.ts';
import { loadScenario, type Loaded } from '../../../src-core/scenario/load.ts';
import type { Scenario } from '../../../src-core/scenario/model.ts';
import { parseJson } from '../../../src-core/scenario/parse-json.ts';
import { withPositions } from './layout.ts';

export interface Opened extends Loaded {
  /** The virtual host of the file's first exchange. */
  readonly firstHost?: string | undefined;
}

export async function readText(text: string): Promise<Opened> {
  const file = parseJson(text);
  const loaded = loadScenario(file);
  const firstHost = (file as { exchanges?: { vhost?: string }[] }).exchanges?.[0]?.vhost;
  return { ...loaded, scenario: await withPositions(loaded.scenario), firstHost };
}

export async function readFile(file: Blob): Promise<Opened> {
  return readText(await file.text());
}

export async function readLink(fragment: string): Promise<Opened> {
  const loaded = decodeLink(fragment);
  return { ...loaded, scenario: await withPositions(loaded.scenario) };
}

export function writeLink(scenario: Scenario): { fragment: string; isLong: boolean } {
  const fragment = encodeLink(scenario);
  return { fragment, isLong: fragment.length > LONG_LINK };
}

export function writeText(scenario: Scenario): string {
  return `${JSON.stringify(toCompactFile(scenario), null, 2)}\n`;
}
