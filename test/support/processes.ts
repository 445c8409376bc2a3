import { readdirSync, readFileSync } from 'node:fs';

/** The living processes of this machine. Linux only. */
export function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const [state, parent] = readFileSync(`/proc/${Number(name)}/stat`, 'utf8')
        .replace(/^.*\) /s, '')
        .split(' ');
      const command = readFileSync(`/proc/${name}/cmdline`, 'utf8');
      return state === 'Z' ? [] : [{ pid: Number(name), parent: Number(parent), command }];
    } catch {
      return [];
    }
  });
}

/** The drivers that this process started, and all that they started. */
export function browserProcesses() {
  const all = processes();
  const childrenOf = (id: number) => all.filter(({ parent }) => parent === id);
  const found = childrenOf(process.pid).filter(({ command }) => command.includes('driver/main'));
  for (const { pid } of found) found.push(...childrenOf(pid));
  return found;
}
