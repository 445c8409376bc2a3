import { createHash, randomBytes } from 'node:crypto';
import { Integer, Null, OctetString } from 'asn1js';
import * as pki from 'pkijs';
import { MB } from '../core/size.js';
import { type Instant, SECOND } from '../core/time.js';
import { megabytes } from '../core/words.js';
import { callOperatorUrl, statusInWords } from './operator.js';

// Time stamps by RFC 3161. Whether an authority deserves trust is not judged here, but by whoever relies on a stamp.

const TIMEOUT = 30 * SECOND;
const MAX_REPLY_BYTES = MB;
const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';

/** `problem` completes "The authority …". */
export type Checked = { stampedAt: Instant } | { problem: string };

export async function requestStamp(
  address: string,
  content: string,
): Promise<{ reply: Uint8Array; stampedAt: Instant } | { problem: string }> {
  const nonce = Integer.fromBigInt(randomBytes(8).readBigUInt64BE());
  const request = new pki.TimeStampReq({
    version: 1,
    messageImprint: new pki.MessageImprint({
      hashAlgorithm: new pki.AlgorithmIdentifier({ algorithmId: pki.id_sha256, algorithmParams: new Null() }),
      hashedMessage: new OctetString({ valueHex: sha256(content) }),
    }),
    nonce,
    // So that a stamp can be checked with nothing but the authority's root.
    certReq: true,
  });
  const reply = await post(address, request.toSchema().toBER()).catch(() => ({ problem: 'did not answer' }));
  if ('problem' in reply) return reply;
  const checked = await checkStamp(reply, content, nonce.toBigInt());
  return 'problem' in checked ? checked : { ...checked, reply };
}

async function post(address: string, body: ArrayBuffer): Promise<Uint8Array | { problem: string }> {
  const headers = { 'content-type': 'application/timestamp-query', accept: 'application/timestamp-reply' };
  const response = await callOperatorUrl(address, TIMEOUT, { method: 'POST', redirect: 'manual', headers, body });
  if (!response.ok) {
    await response.body?.cancel();
    return { problem: statusInWords(response) };
  }
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += piece.length;
    if (size > MAX_REPLY_BYTES) return { problem: `answered with more than ${megabytes(MAX_REPLY_BYTES)}` };
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** Whether the reply stamps this content, and is signed by the certificate in it. The nonce is known only on arrival. */
export async function checkStamp(reply: Uint8Array, content: string, nonce?: bigint): Promise<Checked> {
  const token = tokenIn(reply);
  if ('problem' in token) return token;
  const { signed, info } = token;
  if (!sha256(content).equals(info.messageImprint.hashedMessage.valueBlock.valueHexView))
    return { problem: 'stamped another hash' };
  if (nonce !== undefined && info.nonce?.toBigInt() !== nonce)
    return { problem: 'answered another request: the nonce differs' };

  const data = new TextEncoder().encode(content).buffer;
  const verdict = await signed.verify({ signer: 0, data, extendedMode: true }).catch(() => null);
  if (!verdict?.signatureVerified) return { problem: 'gave a signature that does not hold' };
  if (!mayStamp(verdict.signerCertificate)) return { problem: 'signed with a certificate that is not for time stamps' };
  return { stampedAt: info.genTime.getTime() };
}

function tokenIn(reply: Uint8Array): { signed: pki.SignedData; info: pki.TSTInfo } | { problem: string } {
  try {
    const { status, timeStampToken } = pki.TimeStampResp.fromBER(new Uint8Array(reply));
    if (status.status > pki.PKIStatus.grantedWithMods) return { problem: `refused, with status ${status.status}` };
    const signed = new pki.SignedData({ schema: timeStampToken?.content as unknown });
    return { signed, info: pki.TSTInfo.fromBER(signed.encapContentInfo.eContent?.getValue() ?? new ArrayBuffer(0)) };
  } catch {
    return { problem: 'answered with something that is no time stamp' };
  }
}

function mayStamp(certificate: pki.Certificate | null | undefined): boolean {
  const usage: unknown = certificate?.extensions?.find(({ extnID }) => extnID === pki.id_ExtKeyUsage)?.parsedValue;
  return usage instanceof pki.ExtKeyUsage && usage.keyPurposes.includes(TIME_STAMPING);
}

function sha256(content: string): Buffer<ArrayBuffer> {
  return createHash('sha256').update(content).digest();
}
