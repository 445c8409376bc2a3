import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { causeOf } from '../core/errors.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { isGroupId } from '../core/slack-ids.js';
import { type Instant, MINUTE } from '../core/time.js';
import { storable } from '../core/words.js';
import type { Workspace } from './workspace.js';

/** `see` is what a card already shows, `read` is all that is watched, and `act` changes something. */
export type Right = 'see' | 'read' | 'act';

export type Person = Actor & { via: 'slack' };

const userSchema = z.object({
  id: z.string(),
  team_id: z.string().optional(),
  name: z.string().optional(),
  real_name: z.string().optional(),
  profile: z.object({ real_name: z.string().optional() }).optional(),
  enterprise_user: z.object({ teams: z.array(z.string()).optional() }).optional(),
  deleted: z.boolean().optional(),
  is_bot: z.boolean().optional(),
  is_stranger: z.boolean().optional(),
  is_restricted: z.boolean().optional(),
  is_ultra_restricted: z.boolean().optional(),
});
type User = z.output<typeof userSchema>;

const REMEMBER_FOR = MINUTE;

/** Slack does not mark it as a bot. */
export const SLACKBOT = 'USLACKBOT';

export class Permissions {
  private readonly users = new LRUCache<string, { at: Instant; value: User }>({ max: 1000 });
  private readonly groups = new Map<string, { at: Instant; value: string[] }>();

  constructor(private readonly workspace: Workspace) {}

  /** The person, if they have the right. Whoever wants to act is looked up afresh each time. */
  async require(id: string, right: Right): Promise<Person> {
    if (right === 'see') return this.whoIs(id);
    const objection = await this.objection(id, right).catch(
      (error: unknown) => `Slack would not say who you are (${causeOf(error)}). Please try again.`,
    );
    if (objection !== null) throw new Refusal('not_allowed', objection);
    return this.whoIs(id);
  }

  /** For somebody who is named in an input, to decide in another's place. */
  async requireEditor(id: string, field: string): Promise<void> {
    if ((await this.objection(id, 'act').catch(causeOf)) !== null)
      throw new Refusal(
        'invalid',
        'That person cannot be confirmed as an editor here. Choose somebody who may decide.',
        field,
      );
  }

  /** With the name as it is now, or else the id. */
  async whoIs(id: string): Promise<Person> {
    const user = await this.user(id, REMEMBER_FOR).catch(() => undefined);
    const name = [user?.real_name, user?.profile?.real_name, user?.name].find(Boolean) ?? id;
    return { via: 'slack', team: user?.team_id ?? '', user: id, name: storable(name) };
  }

  private async objection(id: string, right: Right): Promise<string | null> {
    const [user, us] = await Promise.all([
      this.user(id, right === 'act' ? 0 : REMEMBER_FOR),
      this.workspace.identity(),
    ]);
    // On Enterprise Grid, `team_id` is only one of a person's workspaces.
    const colleague = [user.team_id, ...(user.enterprise_user?.teams ?? [])].includes(us.team_id);
    if (user.is_stranger || !colleague)
      return 'Only members of the workspace that runs Smallprint can do this, and you belong to another.';
    if (user.is_restricted || user.is_ultra_restricted)
      return 'Guests cannot do this. Please ask a full member of the workspace.';
    if (user.deleted || user.is_bot || id === SLACKBOT) return 'Only a person with an active account can do this.';
    if (right === 'act' && !(await this.isEditor(id)))
      return 'Only the editors can do this. Whoever runs Smallprint can make you one.';
    return null;
  }

  private async isEditor(id: string): Promise<boolean> {
    const { editors } = this.workspace.settings;
    if (!editors || editors.includes(id)) return true;
    const groups = await Promise.allSettled(editors.filter(isGroupId).map((group) => this.members(group)));
    if (groups.some((group) => group.status === 'fulfilled' && group.value.includes(id))) return true;
    for (const group of groups) if (group.status === 'rejected') throw group.reason;
    return false;
  }

  private user(id: string, maxAge: number): Promise<User> {
    return this.remembered(this.users, id, maxAge, async () =>
      userSchema.parse((await this.workspace.client.users.info({ user: id })).user),
    );
  }

  private members(usergroup: string): Promise<string[]> {
    const ask = async (): Promise<string[]> =>
      (await this.workspace.client.usergroups.users.list({ usergroup })).users ?? [];
    return this.remembered(this.groups, usergroup, REMEMBER_FOR, ask);
  }

  private async remembered<Value>(
    memory: Pick<Map<string, { at: Instant; value: Value }>, 'get'> & {
      set(key: string, entry: { at: Instant; value: Value }): unknown;
    },
    key: string,
    maxAge: number,
    ask: () => Promise<Value>,
  ): Promise<Value> {
    const at = this.workspace.clock.now();
    const known = memory.get(key);
    if (known && Math.abs(at - known.at) < maxAge) return known.value;
    const value = await ask();
    memory.set(key, { at, value });
    return value;
  }
}
