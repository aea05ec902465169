import { DEFAULT_VHOST, type Host } from '../../../scenario/model.ts';
import { defaultQueueType } from '../../../scenario/policies.ts';
import { field, isTable, type Table, type Value } from '../../../scenario/table.ts';
import type { Omissions } from './omissions.ts';

/** The settings of a virtual host that differ from a new one's. Brokers write some in `metadata`, some beside it. */
export function hostSettings(host: Host): Table {
  const { metadata, ...rest } = host.details;
  const all = { ...(isTable(metadata) && metadata), ...rest, default_queue_type: defaultQueueType(host) ?? '' };
  const isSet = ([name, value]: [string, Value]): boolean => {
    if (name === 'default_queue_type') return value === 'quorum' || value === 'stream';
    return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value);
  };
  return Object.fromEntries(Object.entries(all).filter(isSet));
}

/** The supported settings of a virtual host to create, or undefined for "/", which a broker already has. */
export function hostToCreate(host: Host, supported: readonly string[], omissions: Omissions): Table | undefined {
  const settings = hostSettings(host);
  if (host.name === DEFAULT_VHOST) {
    // Every broker describes "/" itself.
    for (const name of Object.keys(settings))
      if (name !== 'description') omissions.add('The default virtual host is not managed, so these are not set', name);
    return undefined;
  }
  for (const name of Object.keys(settings))
    if (!supported.includes(name)) omissions.add('These settings of virtual hosts are left out', name);
  return Object.fromEntries(supported.flatMap((name) => (field(settings, name) ? [[name, settings[name]!]] : [])));
}

/** The words that tell a virtual host's resources from another's. */
export function hostWords({ name }: Host): string[] {
  return name === DEFAULT_VHOST ? [] : [name];
}
