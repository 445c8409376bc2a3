import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chownSync, cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { passed, run, whileRunning } from './shell.js';

/** The id of the image's user `node`. */
const NODE_USER = 1000;

/**
 * Follows the Dockerfile without Docker: each stage is an empty folder that stands for /app. Of the RUN steps only
 * npm's are run, since the others would change this machine.
 */
function follow(scratch, context) {
  const steps = readFileSync(join(context, 'Dockerfile'), 'utf8').replaceAll('\\\n', '').split('\n');
  const admitted = readFileSync(join(context, '.dockerignore'), 'utf8').split('\n');
  const image = { folder: '', environment: {}, healthCheck: [], command: [] };

  function copy(words) {
    const stage = words[0].startsWith('--from=') && join(scratch, words.shift().slice('--from='.length));
    const target = words.pop();
    for (const source of words) {
      assert.ok(stage || admitted.includes(`!${source}`), `.dockerignore keeps ${source} out`);
      const from = stage ? source.replace('/app', stage) : join(context, source);
      const to = join(image.folder, target, target.endsWith('/') ? basename(source) : '');
      cpSync(from, to, { recursive: true, verbatimSymlinks: true });
    }
  }

  for (const step of steps) {
    const [instruction, ...words] = step.split(/\s+/);
    const list = () => JSON.parse(step.slice(step.indexOf('[')));
    if (instruction === 'FROM') mkdirSync((image.folder = join(scratch, words[2] ?? 'image')));
    else if (instruction === 'COPY') copy(words);
    else if (instruction === 'RUN' && words[0] === 'npm') run(image.folder, ...words);
    else if (instruction === 'RUN') console.log(`  not run: ${step}`);
    else if (instruction === 'ENV')
      Object.assign(image.environment, Object.fromEntries(words.map((word) => word.split('='))));
    else if (instruction === 'HEALTHCHECK') image.healthCheck = list();
    else if (instruction === 'CMD') image.command = list();
  }
  return image;
}

export async function checkImage(scratch, clone) {
  const { folder, environment, healthCheck, command } = follow(scratch, clone);
  assert.ok(!existsSync(join(folder, 'node_modules/typescript')));
  passed('the Dockerfile’s steps run, and leave production dependencies only');

  const data = join(scratch, 'data');
  const user = process.getuid?.() === 0 ? { uid: NODE_USER, gid: NODE_USER } : {};
  mkdirSync(data);
  if (user.uid) chownSync(data, user.uid, user.gid);
  const env = { ...environment, PATH: process.env.PATH, SMALLPRINT_DATA_DIR: data, PORT: '0' };
  const options = { ...user, cwd: data, env };
  const smallprint = join(folder, 'dist/main.js');
  const statusOf = ([program, ...args]) => spawnSync(program, args, options).status;

  const status = await whileRunning([smallprint, ...command], options, /"port":(\d+)\D/, ([, port]) => {
    env.PORT = port;
    assert.equal(statusOf(healthCheck), 0);
    assert.equal(statusOf([smallprint, 'status']), 0);
  });
  assert.equal(status, 0);
  assert.equal(statusOf(healthCheck), 1);
  passed('it serves without root, runs a command beside the bot, and stops; the health check tells both');
}
