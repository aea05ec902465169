import { plainText } from '../../src-core/explain/sentence.ts';
import { InputError } from '../../src-core/scenario/input-error.ts';
import { FILE_HELP, warrenCommand, type CommonOptions } from '../support/command.ts';
import { readInput } from '../support/input.ts';
import { printDocument, printJson, warn } from '../support/output.ts';

export const exportCommand = warrenCommand('export', 'print the topology in another format', [
  'warren export orders.json --to terraform > rabbitmq.tf',
  'warren export definitions.json --vhost shop --to mermaid',
])
  .argument('<file>', FILE_HELP)
  .requiredOption('--to <format>', 'definitions, terraform, kubernetes, pika, amqplib, asyncapi or mermaid')
  .action(async (file: string, options: CommonOptions & { to: string }) => {
    const { EXPORT_FORMATS } = await import('../../src-core/formats/exports/index.ts');
    const format = EXPORT_FORMATS.find(({ id }) => id === options.to);
    if (!format) {
      const known = EXPORT_FORMATS.map(({ id }) => id).join(', ');
      throw new InputError(`There is no format ${JSON.stringify(options.to)}. Choose from ${known}.`);
    }
    const { text, omitted } = format.write((await readInput(file, options)).scenario);
    if (options.json)
      return printJson({ format: format.id, file_name: format.fileName, text, omitted: omitted.map(plainText) });
    printDocument(text);
    for (const sentence of omitted) warn(sentence);
  });
