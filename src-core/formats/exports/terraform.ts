import type { Binding, Host, Policy } from '../../scenario/model.ts';
import { field, type Table, type Value } from '../../scenario/table.ts';
import type { ExportFormat } from './export-format.ts';
import { bindingName, declarableByApi } from './support/declarable.ts';
import { hclBlock, hclValue, type Attribute } from './support/hcl.ts';
import { hostToCreate, hostWords } from './support/host-settings.ts';
import { identifiers, type Identify } from './support/identifiers.ts';
import { ALL_OWN_SECTIONS, Omissions } from './support/omissions.ts';

const PREAMBLE = `terraform {
  required_providers {
    rabbitmq = {
      source  = "cyrilgdn/rabbitmq"
      version = "~> 1.10"
    }
  }
}

# Set RABBITMQ_ENDPOINT (the management API's URL), RABBITMQ_USERNAME and RABBITMQ_PASSWORD.
provider "rabbitmq" {}`;

type Kind = 'vhost' | 'policy' | 'exchange' | 'queue' | 'binding';

export const terraform: ExportFormat = {
  id: 'terraform',
  label: 'Terraform',
  fileName: 'rabbitmq.tf',
  command: 'terraform init && terraform apply',
  write(scenario) {
    const omissions = new Omissions();
    const identify = identifiers('_');
    const blocks = scenario.hosts.flatMap((host) => resources(declarableByApi(host, omissions), identify, omissions));
    const text = `${[PREAMBLE, ...blocks].join('\n\n')}\n`;
    if (text !== text.normalize('NFC'))
      omissions.add('Terraform normalizes Unicode, which changes the bytes of some names or keys here');
    omissions.addSections(scenario, ALL_OWN_SECTIONS);
    return { text, omitted: omissions.sentences() };
  },
};

function resources(host: Host, identify: Identify, omissions: Omissions): string[] {
  const blocks: string[] = [];
  /** Gives back a reference to the resource's name, which is how Terraform learns the order to create things in. */
  const add = (kind: Kind, id: string, attributes: Attribute[], ...inner: string[]): string => {
    blocks.push(hclBlock(`resource "rabbitmq_${kind}" "${id}"`, attributes, ...inner));
    return `rabbitmq_${kind}.${id}.name`;
  };

  const settings = hostToCreate(host, ['description', 'default_queue_type', 'tracing'], omissions);
  const vhost = settings
    ? add('vhost', identify('vhost', [host.name]), literals({ name: host.name, ...settings }))
    : hclValue(host.name);

  const addNamed = (kind: Kind, name: string, inner: string): string => {
    if (`${name}${host.name}`.includes('@'))
      omissions.add('The provider cannot read back a resource with @ in its name or virtual host', name);
    return add(kind, identify(kind, [...hostWords(host), name]), [...literals({ name }), ['vhost', vhost]], inner);
  };

  for (const policy of host.policies) {
    const { name, pattern, priority, 'apply-to': apply_to } = policy;
    const definition = policyDefinition(policy, omissions);
    addNamed('policy', name, hclBlock('policy', literals({ pattern, priority, apply_to, definition })));
  }

  const references = { exchange: new Map<string, string>(), queue: new Map<string, string>() };
  for (const { name, type, durable, auto_delete, arguments: table } of host.exchanges) {
    if (!isAllText(table))
      omissions.add('The provider sends an exchange’s arguments as text, and no lists or tables. This changes', name);
    const attributes = [...literals({ type, durable, auto_delete }), argumentsAttribute(scalarsAsText(table))];
    references.exchange.set(name, addNamed('exchange', name, hclBlock('settings', attributes)));
  }
  for (const { name, durable, auto_delete, arguments: table } of host.queues) {
    const attributes = [...literals({ durable, auto_delete }), argumentsAttribute(table)];
    references.queue.set(name, addNamed('queue', name, hclBlock('settings', attributes)));
  }

  const end = (kind: Binding['destination_type'], name: string): string => references[kind].get(name) ?? hclValue(name);
  for (const binding of host.bindings) {
    const { source, destination, destination_type, routing_key, arguments: table } = binding;
    if (`${source}${destination}`.includes('/'))
      omissions.add('The provider cannot read back a binding with / in the name of an end', bindingName(binding));
    const words = [...hostWords(host), source, 'to', destination, routing_key];
    add('binding', identify('binding', words, [destination_type, table]), [
      ['vhost', vhost],
      ['source', end('exchange', source)],
      ['destination', end(destination_type, destination)],
      ['destination_type', hclValue(destination_type)],
      ['routing_key', hclValue(routing_key)],
      argumentsAttribute(table),
    ]);
  }
  return blocks;
}

function literals(table: Table): Attribute[] {
  return Object.entries(table).map(([name, value]) => [name, hclValue(value)]);
}

function isAllText(table: Table): boolean {
  return Object.values(table).every((value) => typeof value === 'string');
}

/** `arguments` is a map of strings, and a broker refuses "5000" where it wants 5000. */
function argumentsAttribute(table: Table): Attribute {
  if (!isAllText(table)) return ['arguments_json', `jsonencode(${hclValue(table)})`];
  return ['arguments', Object.keys(table).length > 0 ? hclValue(table) : undefined];
}

function scalarsAsText(table: Table): Table {
  return Object.fromEntries(
    Object.entries(table).flatMap(([name, value]) => (typeof value === 'object' ? [] : [[name, String(value)]])),
  );
}

/** The definition is a map of strings. The provider makes numbers of digits, and a list of mirror nodes' names. */
function policyDefinition({ name, definition }: Policy, omissions: Omissions): Table {
  const entries = Object.entries(definition).flatMap(([key, value]): [string, Value][] => {
    if (key === 'ha-params' && Array.isArray(value) && field(definition, 'ha-mode') === 'nodes')
      return [[key, value.filter((node) => typeof node === 'string').join(',')]];
    const keepsType = typeof value === 'string' ? !/^[+-]?\d+$/.test(value) : Number.isSafeInteger(value);
    if (!keepsType)
      omissions.add(
        'The provider sends digits in a policy as numbers, the rest as text, and no lists. This changes',
        name,
      );
    return typeof value === 'object' ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}
