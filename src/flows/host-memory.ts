import { batched } from '../core/batched.js';
import type { HostMemory, HostState } from '../fetch/types.js';
import type { HostRow } from '../store/queries/hosts.js';
import type { Store } from '../store/store.js';

/** Keeps what politeness must remember in the database, so that neither a restart nor a replica forgets it. */
export function storedHostMemory(store: Store): HostMemory {
  const get = batched(async (names: string[]) => {
    const rows = new Map((await store.hosts.byNames(names)).map(({ host, state }) => [host, state]));
    return names.map((name) => rows.get(name));
  });
  const set = batched(async (rows: HostRow[]) => {
    await store.hosts.save([...new Map(rows.map((row) => [row.host, row])).values()]);
    return rows.map(() => undefined);
  });
  return {
    get: (host) => get(host).then((state) => (state === undefined ? undefined : (JSON.parse(state) as HostState))),
    set: (host, state) => set({ host, notBefore: state.notBefore, state: JSON.stringify(state) }),
  };
}
