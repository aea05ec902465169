import * as v from 'valibot';
import { withoutCredentials } from './credentials.ts';
import { InputError } from './input-error.ts';
import { LIMITS } from './limits.ts';
import {
  DEFAULT_VHOST,
  emptyHost,
  FORMAT_VERSION,
  nodeId,
  type Host,
  type Item,
  type Lesson,
  type LessonStep,
  type Scenario,
} from './model.ts';
import { serverName, withPublishIds } from './names.ts';
import { parseJson } from './parse-json.ts';
import { count, table, text } from './schema/fields.ts';
import { lesson, lessonStep } from './schema/lesson.ts';
import { SECTIONS, type Section } from './schema/sections.ts';
import { EMPTY_TABLE, isTable, type Table } from './table.ts';
import { validate } from './validate.ts';

/** What a file had that the scenario does not. */
export interface LoadReport {
  /** Top-level lists that were left out, such as `users`, with their lengths. */
  readonly dropped: { section: string; count: number }[];
  /** Second declarations of a name, such as "queue orders". The first one stands. */
  readonly redeclared: string[];
  credentialUris: number;
}

export interface Loaded {
  readonly scenario: Scenario;
  readonly report: LoadReport;
}

export interface LoadOptions {
  /** The virtual host of items that name none, in a file with several. */
  readonly vhost?: string | undefined;
}

const header = v.object({
  warren: v.optional(count),
  title: text,
  seed: v.optional(count, 0),
  vhosts: v.nullish(v.array(v.looseObject({ name: v.string() })), []),
  original_vhost_name: v.optional(v.string()),
  default_queue_type: v.nullish(v.string()),
});
const list = v.nullish(
  v.pipe(
    v.array(v.unknown()),
    v.maxLength(LIMITS.items, `must have at most ${LIMITS.items.toLocaleString('en')} items`),
  ),
  [],
);
const placed = v.object({ vhost: v.nullish(v.string()), queue: v.optional(v.string()) });

const SECTION_NAMES = Object.keys(SECTIONS) as Section[];
const KNOWN_KEYS = new Set(['warren', 'title', 'seed', 'vhosts', 'lesson', ...SECTION_NAMES]);

type Lists = { [S in Section]: Item<S>[] };

export function readScenario(fileText: string, options?: LoadOptions): Loaded {
  return loadScenario(parseJson(fileText), options);
}

/** The one way in for files, links and stored documents. Throws `InputError`. */
export function loadScenario(file: unknown, options: LoadOptions = {}): Loaded {
  checkIsScenario(file);
  const { title, seed, vhosts, original_vhost_name, default_queue_type } = validate(header, file, () => '');
  const report: LoadReport = { dropped: droppedSections(file), redeclared: [], credentialUris: 0 };
  const clean = (fields: Table): Table => withoutCredentials(fields, () => report.credentialUris++);

  const rows = SECTION_NAMES.flatMap((section) =>
    validate(list, file[section], () => section).map((input, index) => readRow(section, input, index, clean)),
  );
  const used = new Set(rows.flatMap(({ vhost }) => vhost ?? []));
  const declared = vhosts.map(({ name }) => name);
  const unnamed = original_vhost_name ?? hostForUnnamed(used.size > 0 ? [...used] : declared, options.vhost);

  const listsByHost = new Map<string, Lists>();
  const listsOf = (name: string): Lists => {
    if (!listsByHost.has(name))
      listsByHost.set(name, Object.fromEntries(SECTION_NAMES.map((s) => [s, []])) as unknown as Lists);
    return listsByHost.get(name)!;
  };
  declared.forEach(listsOf);
  for (const { section, vhost, item } of rows) (listsOf(vhost ?? unnamed)[section] as unknown[]).push(item);
  if (listsByHost.size === 0) listsOf(unnamed);

  const details = new Map(vhosts.map(({ name, ...rest }) => [name, clean(validate(table, rest, () => 'vhosts'))]));
  if (default_queue_type && !details.has(unnamed)) details.set(unnamed, { default_queue_type });
  const hosts = [...listsByHost].map(([name, lists]) =>
    assembleHost(name, details.get(name) ?? EMPTY_TABLE, lists, report),
  );
  const scenario: Scenario = { title, seed, hosts: hosts as [Host, ...Host[]] };
  return { scenario: file.lesson === undefined ? scenario : { ...scenario, lesson: readLesson(file.lesson) }, report };
}

function readLesson(input: unknown): Lesson {
  const { summary, steps } = validate(lesson, input, () => 'lesson');
  return { summary, steps: steps.map((step, index) => readLessonStep(step, `lesson.steps[${index}]`)) };
}

function readLessonStep(input: unknown, place: string): LessonStep {
  const { canvas, ...step } = validate(lessonStep, input, () => place);
  if (canvas === undefined) return step;
  if (!isTable(canvas) || 'lesson' in canvas)
    throw new InputError(`${place}.canvas must be a scenario without a lesson of its own.`);
  try {
    return { ...step, canvas: loadScenario({ warren: FORMAT_VERSION, ...canvas }).scenario.hosts[0] };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`In ${place}.canvas: ${error.message}`) : error;
  }
}

function checkIsScenario(file: unknown): asserts file is Table {
  if (!isTable(file) || !Object.keys(file).some((key) => KNOWN_KEYS.has(key) && key !== 'title' && key !== 'seed')) {
    const brokerError =
      isTable(file) && typeof file.error === 'string'
        ? ` It is an error reply: ${JSON.stringify(file.reason ?? file.error)}.`
        : '';
    throw new InputError(
      `This JSON is not a scenario or a definitions file: it has no "exchanges", "queues" or "bindings".${brokerError}`,
    );
  }
  if (typeof file.warren === 'number' && file.warren > FORMAT_VERSION) {
    throw new InputError(
      `This scenario has format version ${file.warren}, and this Warren reads up to version ${FORMAT_VERSION}. Update Warren to open it.`,
    );
  }
}

function droppedSections(file: Table): LoadReport['dropped'] {
  return Object.entries(file).flatMap(([section, value]) =>
    !KNOWN_KEYS.has(section) && Array.isArray(value) && value.length > 0 ? [{ section, count: value.length }] : [],
  );
}

function hostForUnnamed(names: string[], wanted: string | undefined): string {
  if (wanted !== undefined && names.includes(wanted)) return wanted;
  return names.includes(DEFAULT_VHOST) ? DEFAULT_VHOST : (names[0] ?? DEFAULT_VHOST);
}

function readRow(
  section: Section,
  input: unknown,
  index: number,
  clean: (fields: Table) => Table,
): { section: Section; vhost: string | null | undefined; item: object } {
  const place = (): string => `${section}[${index}]`;
  const schema = SECTIONS[section];
  const item: Record<string, unknown> = validate(schema, input, place);
  const { vhost, queue } = validate(placed, input, place);
  if (section === 'consumers' && queue !== undefined) item.queues = [...new Set([queue, ...(item.queues as string[])])];
  if (section === 'queues' && item.name === '') item.name = serverName(index);
  const tableKey = section === 'policies' ? 'definition' : 'arguments';
  if (tableKey in item) {
    item[tableKey] = clean(item[tableKey] as Table);
    const unknown = Object.entries(input as Table).filter(([key]) => key !== 'vhost' && !Object.hasOwn(item, key));
    if (unknown.length > 0) item.extra = clean(Object.fromEntries(unknown));
  }
  return { section, vhost, item };
}

function assembleHost(name: string, details: Table, lists: Lists, report: LoadReport): Host {
  const firstOfEachName = <T extends { name: string }>(kind: string, items: T[]): T[] => {
    const seen = new Set<string>();
    return items.filter((item) => {
      if (!seen.has(item.name)) return seen.add(item.name);
      report.redeclared.push(`${kind} ${item.name}`);
      return false;
    });
  };
  for (const kind of ['consumer', 'producer', 'note'] as const) checkNamesDiffer(kind, lists[`${kind}s`]);
  checkStepsHaveActors(lists);
  return {
    ...emptyHost(name),
    ...lists,
    details,
    exchanges: firstOfEachName('exchange', lists.exchanges),
    queues: firstOfEachName('queue', lists.queues),
    steps: withPublishIds(lists.steps),
    positions: new Map(lists.positions.map(({ kind, name, x, y }) => [nodeId(kind, name), { x, y }])),
  };
}

function checkNamesDiffer(kind: string, items: readonly { name: string }[]): void {
  const seen = new Set<string>();
  for (const { name } of items) {
    if (seen.has(name)) throw new InputError(`Two ${kind}s are named ${JSON.stringify(name)}. Give each its own name.`);
    seen.add(name);
  }
}

function checkStepsHaveActors({ steps, consumers, producers }: Lists): void {
  const actors = new Set([
    ...consumers.map(({ name }) => `consumer ${JSON.stringify(name)}`),
    ...producers.map(({ name }) => `producer ${JSON.stringify(name)}`),
  ]);
  steps.forEach((step, index) => {
    const actor =
      'consumer' in step
        ? `consumer ${JSON.stringify(step.consumer)}`
        : 'producer' in step && `producer ${JSON.stringify(step.producer)}`;
    if (actor && !actors.has(actor))
      throw new InputError(`steps[${index}] names the ${actor}, which is not in the scenario.`);
  });
}
