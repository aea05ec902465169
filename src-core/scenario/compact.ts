import * as v from 'valibot';
import { designFile } from './earlier-file.ts';
import { earlierOf } from './earlier.ts';
import { DEFAULT_VHOST, type Scenario } from './model.ts';
import { lessonStep } from './schema/lesson.ts';
import { SECTIONS, type Section } from './schema/sections.ts';
import { lessonFile, toFile, type FileItem } from './to-file.ts';

/** The file form without anything that loading would fill in again, and with the run's earlier designs. */
export function toCompactFile(scenario: Scenario): Record<string, unknown> {
  const file = toFile(scenario);
  const compact: Record<string, unknown> = { warren: file.warren };
  if (file.title) compact.title = file.title;
  if (file.seed) compact.seed = file.seed;
  if (file.vhosts) compact.vhosts = file.vhosts;
  for (const section of Object.keys(SECTIONS) as Section[]) {
    if (file[section].length > 0)
      compact[section] = file[section].map((item) => withoutDefaults(SECTIONS[section], item));
  }
  if (scenario.lesson) {
    const { summary, steps } = lessonFile(scenario.lesson, toCompactFile);
    compact.lesson = { ...(summary && { summary }), steps: steps.map((step) => withoutDefaults(lessonStep, step)) };
  }
  for (const host of scenario.hosts) {
    const designs = earlierOf(scenario, host).map((design) => designFile(design, toCompactFile));
    if (designs.length > 0) compact.earlier = { ...(host.name !== DEFAULT_VHOST && { vhost: host.name }), designs };
  }
  return compact;
}

const defaultsBySchema = new Map<v.GenericSchema, Map<string, string | undefined>>();

type ObjectSchema = v.GenericSchema & { entries: Record<string, v.GenericSchema> };
type ItemSchema = ObjectSchema | { key: string; options: readonly ObjectSchema[] };

function withoutDefaults(of: ItemSchema, item: FileItem): FileItem {
  const schema = 'options' in of ? of.options.find((option) => v.is(option.entries[of.key]!, item[of.key]))! : of;
  if (!defaultsBySchema.has(schema)) {
    const entries = Object.entries(schema.entries);
    defaultsBySchema.set(schema, new Map(entries.map(([key, entry]) => [key, JSON.stringify(v.getDefault(entry))])));
  }
  const defaults = defaultsBySchema.get(schema)!;
  return Object.fromEntries(
    Object.entries(item).filter(([key, value]) => value !== undefined && defaults.get(key) !== JSON.stringify(value)),
  );
}
