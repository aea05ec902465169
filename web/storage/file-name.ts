import type { Scenario } from '../../src-core/scenario/model.ts';
import { titleOf } from '../state/document.ts';

export function fileNameOf(scenario: Pick<Scenario, 'title'>, extension: string): string {
  const words = titleOf(scenario).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['warren'];
  return `${words.join('-').toLowerCase()}.${extension}`;
}
