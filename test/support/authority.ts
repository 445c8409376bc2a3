import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './databases.js';
import { startService } from './receiver.js';

export function lacksOpenssl() {
  if (/^OpenSSL/.test(String(spawnSync('openssl', ['version']).stdout))) return false;
  if (process.env.CI) throw new Error('Not skipped in CI: the tests of time stamps need OpenSSL.');
  console.warn('SKIPPED: the tests of time stamps need OpenSSL.');
  return true;
}

const CONFIG = `
[tsa]
default_tsa = made_up
[made_up]
serial = serial
signer_cert = signer.pem
signer_key = signer.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
[req]
distinguished_name = name
[name]
[root]
basicConstraints = critical, CA:true
[signer]
extendedKeyUsage = critical, timeStamping
`;

const KEYS = { rsa: 'rsa:2048', ec: 'ec -pkeyopt ec_paramgen_curve:P-256' };

/** OpenSSL's `ts` behind HTTP. Set `answer` to make it fail: a status, or other bytes. */
export async function startAuthority(key: keyof typeof KEYS = 'ec') {
  const cwd = scratchFolder();
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd, stdio: 'pipe' });
  writeFileSync(join(cwd, 'config'), CONFIG);
  const certify = (name: string, kind: string, issuer = '') =>
    openssl(
      `req -x509 -config config -extensions ${name} -subj /CN=${name} -nodes -newkey ${kind} -keyout ${name}.key -out ${name}.pem${issuer}`,
    );
  certify('root', KEYS.ec);
  certify('signer', KEYS[key], ' -CA root.pem -CAkey root.key');

  const sign = (query: Buffer) => {
    writeFileSync(join(cwd, 'query'), query);
    return openssl('ts -reply -config config -queryfile query');
  };
  const authority = {
    root: join(cwd, 'root.pem'),
    requests: 0,
    sign,
    answer: sign as (query: Buffer) => Buffer | number,
  };
  const { url, close } = await startService((query, _, response) => {
    authority.requests += 1;
    const answer = authority.answer(query);
    if (typeof answer === 'number') response.writeHead(answer, { location: '/elsewhere' }).end();
    else response.end(answer);
  });
  onTestFinished(close);
  return Object.assign(authority, { url });
}
