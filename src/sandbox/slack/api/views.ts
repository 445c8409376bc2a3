import { ApiMisuse, SlackError } from '../errors.js';
import type { View } from '../state/views.js';
import { viewOnWire } from '../wire.js';
import { viewContent } from './content.js';
import { json, method, type Method, name } from './method.js';

function requireHash(view: View | undefined, hash: string | undefined): void {
  if (hash !== undefined && hash !== view?.hash) throw new SlackError('hash_conflict');
}

export const viewMethods: Record<string, Method> = {
  'views.open': method(null, { trigger_id: name, view: json }, (workspace, args) => {
    const { views, triggers } = workspace;
    const content = viewContent(workspace, 'views.open', args.view, 'modal');
    const viewer = triggers.redeem(args.trigger_id);
    views.close(...views.stack(viewer));
    return { view: viewOnWire(workspace, views.add(viewer, content)) };
  }),

  'views.push': method(null, { trigger_id: name, view: json }, (workspace, args) => {
    const { views, triggers } = workspace;
    const content = viewContent(workspace, 'views.push', args.view, 'modal');
    const viewer = triggers.redeem(args.trigger_id);
    if (views.stack(viewer).length === 0) throw new SlackError('not_found', 'no modal is open');
    return { view: viewOnWire(workspace, views.add(viewer, content)) };
  }),

  'views.update': method(null, { view_id: name, hash: name.optional(), view: json }, (workspace, args) => {
    const { views } = workspace;
    const view = views.get(args.view_id);
    const content = viewContent(workspace, 'views.update', args.view, view?.type ?? 'modal');
    if (!view) throw new SlackError('not_found');
    requireHash(view, args.hash);
    workspace.checkPace('views.update', view.id);
    return { view: viewOnWire(workspace, views.update(view, content)) };
  }),

  'views.publish': method(null, { user_id: name, hash: name.optional(), view: json }, (workspace, args) => {
    const { views, manifest, directory } = workspace;
    if (!manifest.features.app_home?.home_tab_enabled) throw new SlackError('not_enabled');
    if (!directory.people.has(args.user_id)) throw new ApiMisuse('invalid_arguments', 'user_id names nobody');
    const content = viewContent(workspace, 'views.publish', args.view, 'home');
    const home = views.home(args.user_id);
    requireHash(home, args.hash);
    return { view: viewOnWire(workspace, home ? views.update(home, content) : views.add(args.user_id, content)) };
  }),
};
