import { version } from '../package.json';
import { linkCommand } from './commands/link.ts';
import { routeCommand } from './commands/route.ts';
import { serveCommand } from './commands/serve.ts';
import { warn } from './support/output.ts';

const COMMANDS = [routeCommand, linkCommand];

const oneLine = (error: string): string => error.replaceAll(/^error: |\n$/g, '').replaceAll('\n', ' ');

export const program = serveCommand
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .configureOutput({ outputError: (error) => warn(oneLine(error)) })
  .exitOverride()
  // `--vhost` and `--json` count before the command's name too.
  .hook('preSubcommand', (root, command) => {
    for (const name of ['vhost', 'json']) command.setOptionValue(name, root.getOptionValue(name));
  });

for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program).allowExcessArguments(false));
