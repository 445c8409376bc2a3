import { fitted, message, type Rendered } from '../blocks/layout.js';
import { queueOf } from '../home/queue.js';
import type { Interaction } from '../interaction/handlers.js';

const MOST_PENDING = 18;

export async function pending({ context, person }: Interaction): Promise<Rendered> {
  const queue = await queueOf(context, person.user, null, MOST_PENDING);
  return fitted(MOST_PENDING, (rows) => message('The queue', queue(rows)));
}
