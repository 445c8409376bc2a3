import { atOneMoment, type Database, type Db } from './database.js';
import { migrate } from './migrate.js';
import { Absences } from './queries/absences.js';
import { Archive } from './queries/archive.js';
import { Audit } from './queries/audit.js';
import { Candidates } from './queries/candidates.js';
import { Claims } from './queries/claims.js';
import { Deliveries } from './queries/deliveries.js';
import { Events } from './queries/events.js';
import { FigureMoves } from './queries/figure-moves.js';
import { Hosts } from './queries/hosts.js';
import { Loads } from './queries/loads.js';
import { Locks } from './queries/locks.js';
import { Monitoring } from './queries/monitoring.js';
import { Notices } from './queries/notices.js';
import { OurPages } from './queries/our-pages.js';
import { Outbox } from './queries/outbox.js';
import { Partners } from './queries/partners.js';
import { Pruning } from './queries/pruning.js';
import { Queue } from './queries/queue.js';
import { Records } from './queries/records.js';
import { Replies } from './queries/replies.js';
import { Runs } from './queries/runs.js';
import { Sources } from './queries/sources.js';
import { Stamps } from './queries/stamps.js';
import { Subjects } from './queries/subjects.js';
import { Summaries } from './queries/summaries.js';
import { Timestamps } from './queries/timestamps.js';

/** Every query, on the database or within one transaction. */
export class Queries {
  readonly absences: Absences;
  readonly archive: Archive;
  readonly audit: Audit;
  readonly candidates: Candidates;
  readonly claims: Claims;
  readonly deliveries: Deliveries;
  readonly figureMoves: FigureMoves;
  readonly ourPages: OurPages;
  readonly events: Events;
  readonly hosts: Hosts;
  readonly loads: Loads;
  readonly locks: Locks;
  readonly timestamps: Timestamps;
  readonly notices: Notices;
  readonly outbox: Outbox;
  readonly partners: Partners;
  readonly queue: Queue;
  readonly records: Records;
  readonly replies: Replies;
  readonly runs: Runs;
  readonly sources: Sources;
  readonly stamps: Stamps;
  readonly subjects: Subjects;
  readonly summaries: Summaries;
  readonly monitoring: Monitoring;
  readonly pruning: Pruning;

  constructor(db: Db) {
    this.absences = new Absences(db);
    this.archive = new Archive(db);
    this.audit = new Audit(db);
    this.candidates = new Candidates(db);
    this.claims = new Claims(db);
    this.deliveries = new Deliveries(db);
    this.figureMoves = new FigureMoves(db);
    this.ourPages = new OurPages(db);
    this.events = new Events(db);
    this.hosts = new Hosts(db);
    this.loads = new Loads(db);
    this.locks = new Locks(db);
    this.timestamps = new Timestamps(db);
    this.notices = new Notices(db);
    this.outbox = new Outbox(db);
    this.partners = new Partners(db);
    this.queue = new Queue(db);
    this.records = new Records(db, this.events);
    this.replies = new Replies(db);
    this.runs = new Runs(db);
    this.sources = new Sources(db);
    this.stamps = new Stamps(db);
    this.subjects = new Subjects(db);
    this.summaries = new Summaries(db);
    this.monitoring = new Monitoring(db);
    this.pruning = new Pruning(db);
  }
}

export type Location = { url: string } | { folder: string; role: 'bot' | 'command' };

export class Store extends Queries {
  /** Called after a commit that left something in the outbox, or an event that may belong there. */
  onOutbox: () => void = () => undefined;
  /** The last step of each transaction. */
  beforeCommit: (tx: Queries) => Promise<void> = () => Promise.resolve();

  constructor(readonly database: Database) {
    super(database.db);
  }

  static async open(location: Location): Promise<Store> {
    const database = await openDatabase(location);
    try {
      await migrate(database);
    } catch (error) {
      await database.close();
      throw error;
    }
    return new Store(database);
  }

  /** One transaction, and no other runs beside it. Inside, use only `tx`, and wait for nothing but it. */
  async write<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result> {
    const { result, hasNews } = await this.database.transaction(async (db) => {
      const tx = new Queries(db);
      const result = await work(tx);
      await this.beforeCommit(tx);
      return { result, hasNews: tx.outbox.hasNews || tx.events.hasNews };
    });
    if (hasNews) this.onOutbox();
    return result;
  }

  /** Several reads that see the same moment. */
  read<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result> {
    return atOneMoment(this.database, (db) => work(new Queries(db)));
  }

  close(): Promise<void> {
    return this.database.close();
  }
}

export async function openDatabase(location: Location): Promise<Database> {
  if ('url' in location) return (await import('./server.js')).connectToServer(location.url);
  return (await import('./embedded/open.js')).openEmbedded(location.folder, location.role);
}
