import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const tsx = (from: string): string =>
  pathToFileURL(
    createRequire(from)
      .resolve('tsx/esm/api')
      .replace(/\.cjs$/, '.mjs'),
  ).href;

/** Where a worker thread's script is. Tests run the sources, which a thread must compile for itself. */
export function workerScript(name: string, besideModule: string): { url: URL; execArgv: string[] } {
  const fromSource = besideModule.endsWith('.ts');
  return {
    url: new URL(`${name}.${fromSource ? 'ts' : 'js'}`, besideModule),
    execArgv: fromSource ? ['--import', `data:text/javascript,(await import('${tsx(besideModule)}')).register()`] : [],
  };
}
