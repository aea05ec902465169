import type { Host } from '../../scenario/model.ts';
import { textField } from '../../scenario/table.ts';
import type { ExportFormat } from './export-format.ts';
import { declarableByApi } from './support/declarable.ts';
import { hostToCreate, hostWords } from './support/host-settings.ts';
import { identifiers, type Identify } from './support/identifiers.ts';
import { ALL_OWN_SECTIONS, Omissions } from './support/omissions.ts';
import { unlessEmpty } from './support/tables.ts';
import { toYaml } from './support/to-yaml.ts';

const PREAMBLE = `# Resources for the RabbitMQ Messaging Topology Operator.
# Each rabbitmqClusterReference names a RabbitmqCluster called "rabbitmq": change it to yours.
`;

type Kind = 'Vhost' | 'Policy' | 'Exchange' | 'Queue' | 'Binding';

export const kubernetes: ExportFormat = {
  id: 'kubernetes',
  label: 'Kubernetes',
  fileName: 'rabbitmq-topology.yaml',
  command: 'kubectl apply -f rabbitmq-topology.yaml',
  write(scenario) {
    const omissions = new Omissions();
    const identify = identifiers('-');
    const all = scenario.hosts.flatMap((host) => resources(declarableByApi(host, omissions), identify, omissions));
    omissions.addSections(scenario, ALL_OWN_SECTIONS);
    return { text: PREAMBLE + all.map(toYaml).join('---\n'), omitted: omissions.sentences() };
  },
};

function resources(host: Host, identify: Identify, omissions: Omissions): object[] {
  const vhost = host.name;
  const resource = (kind: Kind, words: string[], spec: object, identity?: unknown): object => ({
    apiVersion: 'rabbitmq.com/v1beta1',
    kind,
    metadata: { name: identify(kind, [...hostWords(host), ...words], identity) },
    spec: { ...spec, rabbitmqClusterReference: { name: 'rabbitmq' } },
  });
  const settings = hostToCreate(host, ['default_queue_type', 'tags', 'tracing'], omissions);
  const { default_queue_type: defaultQueueType, tags, tracing } = settings ?? {};
  return [
    ...(settings ? [resource('Vhost', [], { name: vhost, defaultQueueType, tags, tracing })] : []),
    ...host.policies.map(({ name, pattern, 'apply-to': applyTo, priority, definition }) =>
      resource('Policy', [name], { name, vhost, pattern, applyTo, priority, definition }),
    ),
    ...host.exchanges.map(({ name, type, durable, auto_delete: autoDelete, arguments: table }) =>
      resource('Exchange', [name], { name, vhost, type, durable, autoDelete, arguments: unlessEmpty(table) }),
    ),
    ...host.queues.map(({ name, durable, auto_delete: autoDelete, arguments: table }) => {
      const type = textField(table, 'x-queue-type');
      return resource('Queue', [name], { name, vhost, type, durable, autoDelete, arguments: unlessEmpty(table) });
    }),
    ...host.bindings.map(({ source, destination, destination_type, routing_key, arguments: table }) =>
      resource(
        'Binding',
        [source, 'to', destination, routing_key],
        {
          vhost,
          source,
          destination,
          destinationType: destination_type,
          routingKey: routing_key,
          arguments: unlessEmpty(table),
        },
        [destination_type, table],
      ),
    ),
  ];
}
