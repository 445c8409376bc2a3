import { SlackError } from '../errors.js';
import { APP, ENTERPRISE_ID, TEAM, teamOf } from '../state/directory.js';
import { flag, method, type Method, name } from './method.js';

export const identityMethods: Record<string, Method> = {
  'apps.connections.open': method(null, {}, ({ origin, dispatcher }) => ({
    url: origin.replace('http', 'ws') + dispatcher.sockets.newPath(),
  })),

  'auth.test': method(null, {}, ({ origin, directory }) => ({
    url: `${origin}/`,
    team: TEAM.name,
    team_id: TEAM.id,
    enterprise_id: ENTERPRISE_ID,
    user: directory.person(APP.userId).handle,
    user_id: APP.userId,
    bot_id: APP.botId,
    is_enterprise_install: false,
  })),

  // Only the team id gives away an outsider who shares a channel with the bot: there is no `is_stranger`.
  'users.info': method('users:read', { user: name, include_locale: flag }, ({ directory }, args) => {
    const person = directory.person(args.user);
    return {
      user: {
        id: person.id,
        team_id: teamOf(person),
        name: person.handle,
        real_name: person.name,
        deleted: person.deactivated ?? false,
        is_bot: person.role === 'bot',
        is_restricted: person.role === 'guest',
        is_ultra_restricted: false,
        ...(person.role !== 'outsider' && {
          enterprise_user: { enterprise_id: ENTERPRISE_ID, teams: person.teams ?? [TEAM.id] },
        }),
        tz: 'UTC',
        profile: { real_name: person.name, display_name: '', team: teamOf(person) },
      },
    };
  }),

  'usergroups.users.list': method(
    'usergroups:read',
    { usergroup: name, include_disabled: flag },
    ({ directory }, args) => {
      const group = directory.groups.get(args.usergroup);
      if (!group) throw new SlackError('no_such_subteam');
      return { users: group.members };
    },
  ),
};
