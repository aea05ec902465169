import { parseNodeId, type Host, type NodeId, type NodeKind } from '../model.ts';
import { rewriteNames } from './references.ts';

/** Removes nodes with their bindings, the links to them and the steps that use them. */
export function removeNodes(host: Host, ids: ReadonlySet<NodeId>): Host {
  if (ids.size === 0) return host;
  // By kind, because making an id of every name in the host would take longer than all the rest.
  const gone = new Map<NodeKind, Set<string>>();
  for (const { kind, name } of [...ids].map(parseNodeId)) gone.set(kind, (gone.get(kind) ?? new Set()).add(name));
  const rest = rewriteNames(host, (kind, name) => (gone.get(kind)?.has(name) ? undefined : name));

  const positions = new Map(host.positions);
  for (const id of ids) positions.delete(id);
  return positions.size === host.positions.size ? rest : { ...rest, positions };
}
