import { SlackError } from '../errors.js';
import { newId } from '../ids.js';

export const TEAM = { id: 'T0SAMPLE', domain: 'sample-workspace', name: 'Sample workspace' } as const;
/** The Enterprise Grid organisation that it belongs to. */
export const ENTERPRISE_ID = 'E0SAMPLE';
export const OTHER_TEAM_ID = 'T0OUTSIDE';
export const APP = { id: 'A0SAMPLE', botId: 'B0SAMPLE', userId: 'U0BOT' } as const;

export interface Person {
  id: string;
  handle: string;
  name: string;
  role: 'member' | 'guest' | 'outsider' | 'bot';
  deactivated?: boolean;
  /** Their workspaces in the organisation, if not just this one. */
  teams?: string[];
}

export interface Group {
  id: string;
  name: string;
  members: string[];
}

export interface Channel {
  id: string;
  name: string;
  kind: 'public' | 'private' | 'im';
  members: string[];
  archived?: boolean;
}

/** Invented people. */
export const people = {
  ada: { id: 'U0ADA', handle: 'ada', name: 'Ada Sample', role: 'member' },
  ben: { id: 'U0BEN', handle: 'ben', name: 'Ben Sample', role: 'member' },
  cleo: { id: 'U0CLEO', handle: 'cleo', name: 'Cleo Sample', role: 'member' },
  guest: { id: 'U0GUS', handle: 'gus', name: 'Gus Sample', role: 'guest' },
  outsider: { id: 'U0OLGA', handle: 'olga', name: 'Olga Sample', role: 'outsider' },
} as const satisfies Record<string, Person>;

export const groups = { editors: { id: 'S0EDITORS', name: 'editors' } } as const;

export const channels = {
  /** Everybody is in it, the guest and the outsider too. */
  main: { id: 'C0TERMS', name: 'partner-terms' },
  /** Private: the full members and the bot. */
  second: { id: 'C0LEGAL', name: 'legal' },
  withoutBot: { id: 'C0RANDOM', name: 'random' },
} as const;

/** Something with an id, or the id alone. */
export type Ref = string | { id: string };
export const idOf = (ref: Ref): string => (typeof ref === 'string' ? ref : ref.id);

const byId = <Item extends { id: string }>(items: Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.id, item]));

/** The workspace's people, groups and channels. */
export class Directory {
  readonly people: Map<string, Person>;
  readonly groups = byId<Group>([{ ...groups.editors, members: [people.ada.id, people.ben.id] }]);
  readonly channels: Map<string, Channel>;

  constructor(botName = 'Smallprint') {
    const bot: Person = { id: APP.userId, handle: botName.toLowerCase(), name: botName, role: 'bot' };
    this.people = byId([...structuredClone(Object.values(people)), bot]);
    const members = [people.ada.id, people.ben.id, people.cleo.id];
    this.channels = byId<Channel>([
      { ...channels.main, kind: 'public', members: [...this.people.keys()] },
      { ...channels.second, kind: 'private', members: [...members, APP.userId] },
      { ...channels.withoutBot, kind: 'public', members },
    ]);
  }

  person(ref: Ref): Person {
    const person = this.people.get(idOf(ref));
    if (!person) throw new SlackError('user_not_found');
    return person;
  }

  channel(ref: Ref): Channel {
    const channel = this.channels.get(idOf(ref));
    if (!channel) throw new SlackError('channel_not_found');
    return channel;
  }

  nameOf(id: string): string {
    return (this.people.get(id) ?? this.groups.get(id) ?? this.channels.get(id))?.name ?? id;
  }

  /** The newcomer is put in the main channel. */
  addPerson(name: string, role: Person['role'] = 'member'): Person {
    const id = newId('U');
    const person = { id, handle: id.toLowerCase(), name, role };
    this.people.set(id, person);
    this.channel(channels.main).members.push(id);
    return person;
  }

  /** The conversation between a person and the bot. */
  directChannel(ref: Ref): Channel {
    const person = this.person(ref);
    const id = `D${person.id.slice(1)}`;
    const channel = this.channels.get(id) ?? {
      id,
      name: 'directmessage',
      kind: 'im',
      members: [person.id, APP.userId],
    };
    this.channels.set(id, channel);
    return channel;
  }

  hasOutsiders(channel: Channel): boolean {
    return channel.members.some((id) => this.person(id).role === 'outsider');
  }
}

export const teamOf = (person: Person): string =>
  person.role === 'outsider' ? OTHER_TEAM_ID : (person.teams?.[0] ?? TEAM.id);
