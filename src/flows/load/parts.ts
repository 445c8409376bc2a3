import {
  type DocumentCopy,
  documentTexts,
  hasCopy,
  type LinkedDocument,
  type ReadDocument,
} from '../../core/documents.js';
import { distinct } from '../../core/lists.js';
import { once } from '../../core/once.js';
import type { Raw } from '../../core/reading.js';
import type { Source, Version } from '../../core/stored.js';
import type { Earlier, Responses, Retrieved } from '../../retrieve/types.js';
import { type Blob, pack } from '../../store/packing.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';

// The documents of a version, between the archive and a retrieval.

/** The last load's documents, and the copies that may stand in for one that does not come. */
export interface LastParts extends Earlier {
  stored(textHash: string): Promise<DocumentCopy | undefined>;
}

/** Sources that share a document are handed the very same bytes, which need packing only once. */
const packed = new WeakMap<Uint8Array, Promise<Blob>>();

export async function lastPartsOf(
  { store }: Context,
  source: Source,
  conditional: boolean,
): Promise<LastParts | undefined> {
  const { id, spec, response } = source;
  if (!spec.rule.follow) return undefined;
  const review = once(async () => (await sourceState(store, id, { evenRemoved: true })).own.review);
  // Rejecting a wrong page forgets the response, and what was read before it counts again.
  const latest = once(async () => store.archive.version(id, (response ?? (await review()).observed)?.version ?? null));
  const reference = once(async () => store.archive.version(id, (await review()).reference));
  // Those that gave a returning link its text.
  const returned: Version[] = [];
  const atHand = async (): Promise<Version[]> => {
    const versions = distinct([await latest(), await reference(), ...returned]).filter(({ textHash }) => textHash);
    // As a rule they are one.
    return [...new Map(versions.map((version) => [version.fingerprint, version])).values()];
  };
  const documentsOf = async (version: Version | undefined): Promise<ReadDocument[]> => {
    if (!version?.textHash) return [];
    // A version has the dates and the failures of the load that first gave it.
    const lastRead = await store.loads.lastWhole(id, version.fingerprint);
    if (lastRead === undefined) return version.documents;
    return version.documents.map(({ failure: _failure, keptFrom: _keptFrom, ...document }) => ({
      ...document,
      readAt: lastRead,
    }));
  };
  const documents = response ? (response.documents ?? []) : await documentsOf(await latest());

  return {
    documents: conditional ? documents : documents.map(withoutValidators),
    page: async () => required(await store.archive.raw(await latest())),
    async lastRead(address) {
      const isIt = (document: ReadDocument): boolean => document.address === address;
      const accepted = await reference();
      if (!accepted?.textHash || !accepted.documents.some(isIt)) return undefined;
      const version = (await store.archive.lastWithDocument(id, address)) ?? accepted;
      returned.push(version);
      return (await documentsOf(version)).find(isIt);
    },
    stored: async (textHash) =>
      (await atHand()).flatMap((version) => version.documents).find(({ copy }) => copy.textHash === textHash)?.copy,
    async texts() {
      const texts: [string, string][] = [];
      for (const version of await atHand())
        texts.push(
          ...documentTexts(required(await store.archive.content(version.textHash)).toString(), version.documents),
        );
      return new Map(texts);
    },
  };
}

/** The documents as a new version has them, and their responses that the archive may lack. */
export async function partsToStore(
  { documents, responses }: Retrieved,
  last: LastParts | undefined,
): Promise<{ documents: ReadDocument[]; documentBodies: Blob[] }> {
  const stored = { documents: [] as ReadDocument[], documentBodies: [] as Blob[] };
  for (const document of documents.filter(hasCopy)) {
    const raw = responses.get(document.address);
    if (raw) stored.documentBodies.push(await packOnce(raw));
    // Bytes that gave a known text were never stored: the copy is the one that first gave it.
    const copy = raw ? document.copy : required(await last?.stored(document.copy.textHash));
    stored.documents.push({ ...document, url: document.address, copy });
  }
  return stored;
}

/** All that gave a retrieval's text, whether it came just now or is kept from before. */
export async function responsesOf(
  { store }: Context,
  { page, documents, responses }: Retrieved,
  last: LastParts | undefined,
): Promise<Responses> {
  const all = new Map(responses);
  for (const { address, copy } of documents.filter(hasCopy).filter((part) => !responses.has(part.address))) {
    const first = await last?.stored(copy.textHash);
    const body = await store.archive.content(first?.bodyHash ?? null);
    if (first && body) all.set(address, { body, contentType: first.contentType, url: first.url });
  }
  return { page: page.raw, documents: all };
}

function packOnce({ body }: Raw): Promise<Blob> {
  const blob = packed.get(body) ?? pack(body);
  packed.set(body, blob);
  return blob;
}

function withoutValidators(document: LinkedDocument): LinkedDocument {
  return document.copy ? { ...document, copy: { ...document.copy, validators: null } } : document;
}

/** Retention never takes the latest version. */
function required<Copy>(copy: Copy | null | undefined): Copy {
  if (!copy) throw new Error('The archive lacks the latest version’s copy. Run `smallprint verify`.');
  return copy;
}

/** A document that only the other side followed is taken for the same on both. */
export function withDocumentsOf(other: Responses, { page, documents }: Responses): Responses {
  return { page, documents: new Map([...other.documents, ...documents]) };
}
