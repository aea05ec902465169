// For `npm install --global git+...`, npm builds the package in a temporary clone but stays in global mode, so it links
// the clone into place, installs through that link, and then deletes the clone. This puts a real folder back.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const clone = realpathSync('.');
if (process.env.npm_config_global === 'true' && basename(clone).startsWith('git-clone')) {
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), process.env.npm_package_name);
  if (existsSync(installed) && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
