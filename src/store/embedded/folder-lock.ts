import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rename, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Either we hold the folder and others reach us at `server`, or somebody else does and `socket` leads to them. */
export type LockResult = { server: Server; release: () => Promise<void> } | { socket: Socket };

/** What the systems allow for a socket's path, less room for its name. */
const MAX_FOLDER_BYTES = 80;

/**
 * PGlite does not lock its folder, and two processes in it lose commits. The lock here is a listening socket: it
 * dies with its process, even under kill -9 or in a container that reuses process ids. Each contender first puts up
 * its own and then looks for others, so two can never both find themselves alone.
 */
export async function lockFolder(dataFolder: string): Promise<LockResult> {
  const folder = join(dataFolder, 'sockets');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return withShortPath(folder, async (short) => {
    const holder = await findOther(short);
    if (holder) return { socket: holder };

    const name = randomBytes(6).toString('hex');
    const server = createServer().listen(join(short, name));
    await once(server, 'listening');
    // Until the caller takes over, whoever connects is sent away to try again.
    server.on('connection', (socket) => socket.destroy());
    // Named only once it listens, so that nobody takes it for a dead one.
    await rename(join(folder, name), join(folder, `${name}.sock`));
    const release = async (): Promise<void> => {
      server.close();
      await rm(join(folder, `${name}.sock`), { force: true });
    };

    const rival = await findOther(short, `${name}.sock`);
    if (!rival) return { server, release };
    await release();
    return { socket: rival };
  });
}

async function findOther(folder: string, own?: string): Promise<Socket | undefined> {
  for (const name of await readdir(folder)) {
    if (!name.endsWith('.sock') || name === own) continue;
    const socket = connect(join(folder, name));
    try {
      await once(socket, 'connect');
      return socket.on('error', () => socket.destroy());
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ECONNREFUSED' && code !== 'ENOENT' && code !== 'ECONNRESET') throw error;
      await rm(join(folder, name), { force: true });
    }
  }
  return undefined;
}

async function withShortPath<Result>(folder: string, work: (path: string) => Promise<Result>): Promise<Result> {
  if (Buffer.byteLength(folder) <= MAX_FOLDER_BYTES) return work(folder);
  const scratch = await mkdtemp(join(tmpdir(), 'sp-'));
  try {
    await symlink(folder, join(scratch, 's'));
    return await work(join(scratch, 's'));
  } finally {
    await rm(scratch, { recursive: true });
  }
}
