import { LRUCache } from 'lru-cache';
import { MB } from '../../core/size.js';
import type { HostMemory, HostState } from '../types.js';
import { unknownHost } from './politeness.js';
import { Queue } from './queue.js';

const MAX_REMEMBERED_BYTES = 32 * MB;
const BYTES_FOR_A_HOST = 500;

/** For a fetcher without a database. */
export function inProcessHostMemory(): HostMemory {
  const states = new LRUCache<string, HostState>({
    maxSize: MAX_REMEMBERED_BYTES,
    sizeCalculation: ({ robots }) => BYTES_FOR_A_HOST + (robots?.rules.length ?? 0),
  });
  return {
    get: (host) => Promise.resolve(states.get(host)),
    set(host, state) {
      states.set(host, state);
      return Promise.resolve();
    },
  };
}

/**
 * A host that is in use. A fetch holds `fetches` of its own host only; within that `robots` of one host at a time; and
 * within that `requests` of one host, for one request. So hosts that redirect to each other cannot deadlock.
 */
export class Host {
  readonly fetches = new Queue();
  readonly robots = new Queue();
  readonly requests = new Queue();
  /** Replaced, never changed in place. */
  state = unknownHost;

  constructor(readonly name: string) {}
}

interface Entry {
  host: Host;
  users: number;
  loaded: Promise<void>;
  stored: HostState;
}

/** Lends each host to all who use it at once, and keeps nothing of it in the process afterwards. */
export class Hosts {
  private readonly inUse = new Map<string, Entry>();

  constructor(private readonly memory: HostMemory) {}

  async use<T>(name: string, work: (host: Host) => Promise<T>): Promise<T> {
    const entry = this.inUse.get(name) ?? this.load(name);
    entry.users++;
    try {
      await entry.loaded;
      return await work(entry.host).finally(() => this.store(entry));
    } finally {
      if (--entry.users === 0) this.inUse.delete(name);
    }
  }

  private load(name: string): Entry {
    const entry: Entry = {
      host: new Host(name),
      users: 0,
      stored: unknownHost,
      loaded: this.memory.get(name).then((state = unknownHost) => {
        entry.host.state = entry.stored = state;
      }),
    };
    this.inUse.set(name, entry);
    return entry;
  }

  private async store(entry: Entry): Promise<void> {
    const { name, state } = entry.host;
    if (state === entry.stored) return;
    entry.stored = state;
    await this.memory.set(name, state);
  }
}
