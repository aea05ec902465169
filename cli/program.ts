import { Command } from 'commander';
import { version } from '../package.json';
import { linkCommand } from './commands/link.ts';
import { warn } from './support/output.ts';

const COMMANDS = [linkCommand];

export const program = new Command('warren')
  .description('Draw a RabbitMQ topology, publish a message, and see why it went where it did.')
  .version(version)
  .configureOutput({
    outputError: (text) =>
      warn(
        text
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' '),
      ),
  })
  .exitOverride();

for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));
