import { nodeId, type Host, type NodeId } from '../model.ts';
import { rewriteNames } from './references.ts';

/** Removes nodes with their bindings, the links to them and the steps that use them. */
export function removeNodes(host: Host, ids: ReadonlySet<NodeId>): Host {
  return ids.size === 0 ? host : rewriteNames(host, (kind, name) => (ids.has(nodeId(kind, name)) ? undefined : name));
}
