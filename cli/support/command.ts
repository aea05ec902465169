import { Command } from 'commander';

export interface CommonOptions {
  readonly vhost?: string;
  readonly json?: true;
}

export const FILE_HELP = 'a scenario or definitions file, - for standard input, or a permalink';

/**
 * A command with `--vhost`, `--json` and examples in its help. Every command's file is loaded at start-up, so it
 * imports the large parts of src-core inside its action, with `await import(...)`.
 */
export function warrenCommand(name: string, description: string, examples: readonly string[]): Command {
  return new Command(name)
    .description(description)
    .option('--vhost <name>', 'use this virtual host only')
    .option('--json', 'print JSON instead of text')
    .addHelpText('after', examplesHelp(examples));
}

function examplesHelp(examples: readonly string[]): string {
  return [examples.length > 1 ? '\nExamples:' : '\nExample:', ...examples].join('\n  ');
}
