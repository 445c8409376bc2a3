import { createSecureContext, type SecureContext } from 'node:tls';
import { generate } from 'selfsigned';
import { DAY } from '../../core/time.js';

export interface Authority {
  /** In PEM. Its key never leaves this process. */
  certificate: string;
  contextFor(host: string): Promise<SecureContext>;
}

/** Siblings share one wildcard certificate. TLS clients accept none directly under a top-level domain. */
function certifiedName(host: string): string {
  const [, ...parent] = host.split('.');
  return parent.length >= 2 ? ['*', ...parent].join('.') : host;
}

/** A throw-away certificate authority that certifies hosts as they are asked for. */
export async function createAuthority(): Promise<Authority> {
  // TLS checks validity against the real time, whichever clock the sandbox runs on.
  const common = { keyType: 'ec', algorithm: 'sha256', notBeforeDate: new Date(Date.now() - DAY) } as const;
  const root = await generate([{ name: 'commonName', value: 'Smallprint sandbox authority' }], {
    ...common,
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  });

  async function certify(name: string): Promise<SecureContext> {
    const leaf = await generate([{ name: 'commonName', value: 'Smallprint sample site' }], {
      ...common,
      ca: { key: root.private, cert: root.cert },
      extensions: [
        { name: 'basicConstraints', cA: false },
        { name: 'extKeyUsage', serverAuth: true },
        { name: 'subjectAltName', altNames: [{ type: 2, value: name }] },
      ],
    });
    return createSecureContext({ key: leaf.private, cert: leaf.cert });
  }

  const contexts = new Map<string, Promise<SecureContext>>();
  return {
    certificate: root.cert,
    contextFor(host) {
      const name = certifiedName(host);
      const context = contexts.get(name) ?? certify(name);
      contexts.set(name, context);
      return context;
    },
  };
}
